interface Kind {
  /** What a recording must hold, to be said when it does not. */
  needs?: string;
  /** Whether it is also taken for each phase. */
  phased?: boolean;
  /** A name that ends in a dot is followed by the name of a step, an area, a body or a code. */
  labels: Record<string, string>;
}

const KINDS: Kind[] = [
  {
    phased: true,
    labels: {
      durationS: "Duration (s)",
      requests: "Requests to models",
      inputTokens: "Input tokens",
      outputTokens: "Output tokens",
    },
  },
  { phased: true, needs: "a price for each hosted model", labels: { cost: "Cost" } },
  {
    needs: "a reply that was heard in real time",
    labels: {
      replyMs: "Median wait for a reply (ms)",
      slowestReplyMs: "Longest wait for a reply (ms)",
      recogniseMs: "Median time to recognise (ms)",
      thinkMs: "Median time to think (ms)",
      synthesiseMs: "Median time to synthesise (ms)",
    },
  },
  {
    labels: {
      completed: "Completed",
      turns: "Turns",
      questions: "Questions",
      answeredQuestions: "Questions that were answered",
      actions: "Actions",
      failedActions: "Failed actions",
      interventions: "Interventions",
    },
  },
  {
    needs: "a step of that id that was reached",
    labels: { "stepS.": "Step {} (s)", "stepDone.": "Step {} done", "stepTimedOut.": "Step {} timed out" },
  },
  {
    phased: true,
    needs: "an eye tracker's samples",
    labels: {
      fixations: "Whole fixations",
      fixationS: "Fixation time (s)",
      fixationMeanMs: "Mean fixation (ms)",
      saccades: "Saccades",
      saccadeDeg: "Saccade amplitude (°)",
      saccadeDegPerS: "Saccade velocity (°/s)",
      pupilMm: "Pupil diameter (mm)",
      gazeLoss: "Share of gaze lost",
    },
  },
  { phased: true, needs: "gaze, and the area in measures.areas", labels: { "lookS.": "Gaze on {} (s)" } },
  { phased: true, needs: "a robot that reports its pose", labels: { robotPathM: "The robot's path (m)" } },
  {
    phased: true,
    needs: "motion-capture poses",
    labels: {
      "pathM.": "Path of {} (m)",
      "distanceM.": "Mean distance, {} (m)",
      "nearestM.": "Least distance, {} (m)",
    },
  },
  {
    phased: true,
    needs: "the energy meter, which runs only in real time",
    labels: {
      energyWh: "Energy (Wh)",
      measuredWh: "Measured energy (Wh)",
      estimatedWh: "Estimated energy (Wh)",
    },
  },
  {
    needs: "a shared task, and something to count",
    labels: {
      deliveries: "Deliveries",
      completionS: "Completion time (s)",
      passiveWait: "Passive waits",
      redundantRetrieval: "Redundant retrievals",
      missedGrab: "Missed grabs",
      slippage: "Slips",
      taskModelUncertainty: "Task model uncertainty",
      capabilityMiscalibration: "Capability miscalibration",
      safetyAvoidance: "Safety avoidance",
      safetyConflict: "Safety conflicts",
      unnecessaryTakeoverRate: "Unnecessary takeover rate",
      missedInterventionRate: "Missed intervention rate",
      redirects: "Redirects",
      redirectSuccessRate: "Redirect success rate",
      safetyViolations: "Safety violations",
      humanIdle: "Human idle (share)",
      robotIdle: "Robot idle (share)",
      concurrentActivity: "Concurrent activity (share)",
      functionalDelay: "Functional delay (share)",
      claims: "Announced steps",
      contradictedClaimRate: "Contradicted claim rate",
      searchedPlanRate: "Plans made by the search (share)",
      mendedPlans: "Plans mended by the search",
    },
  },
  {
    phased: true,
    needs: "a coder's marks",
    labels: { "coded.": "Coded as {}", "codedS.": "Coded as {} (s)" },
  },
  { needs: "a coder's ratings", labels: { "rated.": "Rated {}" } },
];

export const MEASURE_NAMES = KINDS.flatMap(({ labels }) => Object.keys(labels));

/** What a recording's measure is, if there is one of this name. */
export function entryOf(measure: string): { label: string; needs?: string; phased: boolean } | undefined {
  const [, name = "", of = ""] = /^([^.]*\.?)(.*)$/s.exec(measure) ?? [];
  const kind = KINDS.find(({ labels }) => Object.hasOwn(labels, name));
  if (!kind || name.endsWith(".") === (of === "")) return undefined;
  const label = (kind.labels[name] ?? "").replace("{}", () => of.replace(".", " to "));
  return { label, needs: kind.needs, phased: kind.phased ?? false };
}
