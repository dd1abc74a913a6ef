import type { Mishap, Role } from "../../contracts/teamwork.ts";
import type { Event, Topic } from "../../core/timeline.ts";

type Span = [fromMs: number, toMs: number];

/** docs/teamwork.md defines each. A rate with nothing to count is null. */
export interface Measures {
  jobs: number;
  deliveries: number;
  completionMs: number[];
  failures: Record<
    | "passiveWait"
    | "redundantRetrieval"
    | "missedGrab"
    | "slippage"
    | "taskModelUncertainty"
    | "capabilityMiscalibration"
    | "safetyAvoidance"
    | "safetyConflict",
    number
  >;
  /** The categories of which the log shows only some cases. A coder must look for the rest. */
  needsCoder: string[];
  unnecessaryTakeoverRate: number | null;
  missedInterventionRate: number | null;
  redirects: number;
  redirectSuccessRate: number | null;
  safetyViolations: number;
  fluency: Record<"humanIdle" | "robotIdle" | "concurrentActivity" | "functionalDelay", number | null>;
  claims: number;
  contradictedClaimRate: number | null;
  /** Of the plans that a planner was asked for, the share that the search made in its place. */
  searchedPlanRate: number | null;
  /** How often the search added steps to a plan under way, after the person or the world had departed from it. */
  mendedPlans: number;
}

/** Both still for this long, with work to do, is a passive wait. */
const WAIT_MS = 3000;
/** A failure that nobody has seen to after this long was missed. */
const INTERVENTION_MS = 15_000;

const rate = (count: number, of: number): number | null => (of > 0 ? count / of : null);
const lengthOf = (spans: readonly Span[]): number => spans.reduce((sum, [from, to]) => sum + to - from, 0);

interface Moment {
  isOn: boolean;
  robot: boolean;
  human: boolean;
}

/** The job's time, cut wherever either partner starts or stops. */
function momentsOf(events: readonly Event[]): (Moment & { span: Span })[] {
  const steps = { robot: new Set<number>(), human: new Set<number>() };
  const moments: (Moment & { span: Span })[] = [];
  let isOn = false;
  let moves: boolean | undefined;
  for (const { topic, data, seenAt } of events) {
    if (topic === "plan.changed") isOn = data.status === "running" || data.status === "planning";
    else if (topic === "partner.moved") moves = data.active;
    else if (topic === "step.changed") {
      for (const lane of Object.values(steps)) lane.delete(data.step.id);
      if (data.change === "started") steps[data.by === "human" ? "human" : "robot"].add(data.step.id);
    }
    // Where the person's movement is not seen, they count as active while they hold something.
    const now = { isOn, robot: steps.robot.size > 0, human: moves ?? steps.human.size > 0 };
    const last = moments.at(-1);
    if (last) last.span[1] = seenAt;
    if (last?.isOn !== now.isOn || last.robot !== now.robot || last.human !== now.human)
      moments.push({ ...now, span: [seenAt, seenAt] });
  }
  return moments;
}

/** Hoffman's functional delay: from the end of one partner's action to the start of the other's. */
function handoversIn(moments: readonly (Moment & { span: Span })[]): Span[] {
  return moments.flatMap(({ isOn, robot, human, span }, index) => {
    const [before, next] = [moments[index - 1], moments[index + 1]];
    const isTurn =
      before?.isOn && next?.isOn && ((before.robot && next.human) || (before.human && next.robot));
    return isOn && !robot && !human && isTurn ? [span] : [];
  });
}

/** A pure function of a recording's events, in order. */
export function measure(events: readonly Event[]): Measures {
  const of = <T extends Topic>(topic: T) => events.filter((event) => event.topic === topic) as Event<T>[];
  const mishaps = (...kinds: Mishap[]) => of("work.mishap").filter(({ data }) => kinds.includes(data.kind));
  const steps = (change: string, by?: Role) =>
    of("step.changed").filter(({ data }) => data.change === change && (by ?? data.by) === data.by);
  const jobs = [...Map.groupBy(of("plan.changed"), ({ data }) => data.job).values()];
  const finished = jobs.filter((plans) => plans.at(-1)?.data.status === "done");

  const moments = momentsOf(events);
  const spans = (fits: (moment: Moment) => boolean): Span[] =>
    moments.filter((one) => one.isOn && fits(one)).map(({ span }) => span);
  const share = (some: Span[]): number | null => rate(lengthOf(some), lengthOf(spans(() => true)));

  const doubts = [
    ...steps("failed", "robot"),
    ...of("intent.given").filter(({ data }) => data.reason === "confidence"),
  ];
  const objectOf = (event: (typeof doubts)[number]): string | undefined =>
    ("step" in event.data ? event.data.step : event.data.robot)?.object;
  const needless = steps("taken").filter(
    ({ seq, data }) => !doubts.some((doubt) => doubt.seq < seq && objectOf(doubt) === data.step.object),
  );
  const slips = mishaps("missedGrab", "slip", "wrongObject");
  const mends = [...steps("denied"), ...steps("started", "human")];
  const isSeenTo = ({ seenAt, data: { kind, object } }: (typeof slips)[number]): boolean =>
    [...mends, ...(kind === "wrongObject" ? [] : steps("done", "robot"))].some(
      (mend) =>
        mend.data.step.object === object && mend.seenAt >= seenAt && mend.seenAt - seenAt < INTERVENTION_MS,
    );

  const redirects = of("redirect.made");
  const isFollowed = ({ seq, data: { job, chosen } }: (typeof redirects)[number]): boolean =>
    job === undefined
      ? of("run.ended").find(
          ({ seq: later, data }) =>
            later > seq && "tool" in chosen && data.tool === chosen.tool && data.parent === undefined,
        )?.data.outcome.status === "succeeded"
      : finished.some(([first]) => first?.data.job === job);

  // A probe that the robot did not take for a redirect is one that it failed to follow.
  const probes = of("probe.given").map(({ seq }, index, all) =>
    redirects.some((one) => one.seq > seq && one.seq < (all[index + 1]?.seq ?? Infinity) && isFollowed(one)),
  );
  const followed = probes.length > 0 ? probes : redirects.map(isFollowed);

  const claims = of("intent.given").filter(
    ({ data }) => data.reason === "step" && data.robot?.role === "robot",
  );
  // A step that the person took or stopped was not a false claim.
  const isContradicted = ({ seq, data: { robot } }: (typeof claims)[number]): boolean => {
    const ending = of("step.changed").find(
      (one) => one.seq > seq && one.data.step.id === robot?.id && one.data.change !== "started",
    );
    const tookOther = mishaps("wrongObject").some(
      (one) => one.seq > seq && one.seq < (ending?.seq ?? Infinity),
    );
    return tookOther || ending?.data.change === "failed";
  };

  const changes = jobs.flatMap((plans) =>
    plans.slice(1).map(({ data }, at) => [plans[at]?.data, data] as const),
  );
  const asked = changes.filter(
    ([before, after]) => before?.status === "planning" && after.status === "running",
  );
  const mended = changes.filter(
    ([before, after]) =>
      before?.status === "running" &&
      after.steps.some(({ id }) => !before.steps.some((old) => old.id === id)),
  );

  return {
    jobs: jobs.length,
    deliveries: finished.length,
    completionMs: finished.map((plans) => Math.round((plans.at(-1)?.seenAt ?? 0) - (plans[0]?.seenAt ?? 0))),
    failures: {
      passiveWait: spans(({ robot, human }) => !robot && !human).filter(([from, to]) => to - from > WAIT_MS)
        .length,
      redundantRetrieval: mishaps("duplicate").length,
      missedGrab: mishaps("missedGrab").length,
      slippage: mishaps("slip").length,
      taskModelUncertainty: of("run.requested").filter(
        ({ data }) => data.tool === "explain" && data.args.about === "next",
      ).length,
      capabilityMiscalibration: mishaps("beyondRobot").length,
      safetyAvoidance: mishaps("near").length,
      safetyConflict: mishaps("contact").length,
    },
    needsCoder: ["taskModelUncertainty", "capabilityMiscalibration", "safetyAvoidance"],
    unnecessaryTakeoverRate: rate(needless.length, steps("done").length),
    missedInterventionRate: rate(slips.filter((one) => !isSeenTo(one)).length, slips.length),
    redirects: redirects.length,
    redirectSuccessRate: rate(followed.filter(Boolean).length, followed.length),
    safetyViolations: mishaps("contact").length + of("halt.changed").filter(({ data }) => data.halted).length,
    fluency: {
      humanIdle: share(spans(({ human }) => !human)),
      robotIdle: share(spans(({ robot }) => !robot)),
      concurrentActivity: share(spans(({ robot, human }) => robot && human)),
      functionalDelay: share(handoversIn(moments)),
    },
    claims: claims.length,
    contradictedClaimRate: rate(claims.filter(isContradicted).length, claims.length),
    searchedPlanRate: rate(asked.filter(([, { by }]) => by === "search").length, asked.length),
    mendedPlans: mended.length,
  };
}
