import type { StepResult } from "../../contracts/desk.ts";
import type { Event, Topic } from "../../core/timeline.ts";
import { readRecording } from "../../storage/recording.ts";
import type { Trial } from "./data.ts";
import type { Step, StudyTask } from "./file.ts";
import { byTopic, type Events } from "./measures/figures.ts";

/** Something in a piloted trial that would spoil the study. */
export interface Finding {
  kind: "step" | "probe" | "turn" | "trial";
  /** The same in every trial in which the same thing went wrong. */
  text: string;
  /** What was said and done meanwhile. */
  transcript: string[];
}

type Seen = Omit<Finding, "transcript"> & { fromMs: number; toMs: number };

const TOPICS = [
  ...[
    "trial.changed",
    "probe.given",
    "redirect.made",
    "plan.changed",
    "step.changed",
    "fault",
    "run.ended",
    "voice.ended",
  ],
  ...["turn.committed", "turn.finished", "turn.ignored", "reply.decided"],
] as const satisfies Topic[];

/** Of a longer stretch, the start and the end are shown. */
const MOST_LINES = 12;

function lineOf({ topic, data, source }: Event): string | undefined {
  if (topic === "turn.committed") return `${source === "study" ? "Script" : "Person"}: ${data.text}`;
  if (topic === "voice.ended") return data.heard ? `Robot: ${data.heard}` : undefined;
  if (topic === "fault") return `[fault in ${data.part}: ${data.message}]`;
  if (topic !== "run.ended" || data.actor !== "brain" || data.parent !== undefined || data.tool === "say")
    return undefined;
  return `[${data.tool} ${JSON.stringify(data.args)} ${data.outcome.status}]`;
}

function stepText({ id, until, pilot }: Step, { outcome }: StepResult): string | undefined {
  if (outcome === "met" || outcome === "marked") return undefined;
  if (outcome === "notReached") return `Step "${id}" was never reached.`;
  const wanted = until?.map((condition) => JSON.stringify(condition)).join(" or ");
  const remedy =
    until && pilot.asks.length === 0
      ? " Give it pilot.asks, or pilot.byHand if the person does it alone."
      : "";
  const what = outcome === "timedOut" ? "timed out" : "was never met";
  return `Step "${id}" ${what}${wanted ? `: it waits for ${wanted}` : ""}.${remedy}`;
}

function unmetSteps({ steps }: StudyTask, trial: Trial, startMs: number): Seen[] {
  let toMs = startMs;
  return (trial.steps ?? []).flatMap((result, index) => {
    const fromMs = toMs;
    toMs += result.durationMs ?? 0;
    const text = stepText(steps[index] as Step, result);
    return text ? { kind: "step", text, fromMs, toMs: result.durationMs === undefined ? -1 : toMs } : [];
  });
}

/** A probe is a change of mind, so talk alone does not follow it. In a shared task the plan must change. */
function unfollowedProbes({ probes }: StudyTask, of: Events): Seen[] {
  const given = of("probe.given");
  const isShared = of("plan.changed").length > 0;
  return probes.flatMap(({ say }, index): Seen[] => {
    const probe = given[index];
    if (!probe) return [{ kind: "probe", text: `The probe "${say}" never fell due.`, fromMs: 0, toMs: -1 }];
    const toMs = given[index + 1]?.at ?? Infinity;
    const turnId = of("turn.committed").find(({ seq }) => seq > probe.seq)?.data.id;
    const isRedirected = of("redirect.made").some(({ seq, at }) => seq > probe.seq && at <= toMs);
    const hasStopped = of("reply.decided").some(
      ({ data }) => data.turnId === turnId && data.via === "reflex" && data.kind !== "clarify",
    );
    const ran = of("turn.finished").find(({ data }) => data.turnId === turnId)?.data.ran ?? [];
    const hasActed = !isShared && ran.some(({ status }) => status === "succeeded");
    return isRedirected || hasStopped || hasActed
      ? []
      : [{ kind: "probe", text: `The probe "${say}" was not followed.`, fromMs: probe.at, toMs }];
  });
}

function failedTurns(of: Events, isWizard: boolean): Seen[] {
  return of("turn.committed").flatMap(({ at: fromMs, data: { id, text } }, index, turns): Seen[] => {
    const toMs = turns[index + 1]?.at ?? Infinity;
    const finished = of("turn.finished").find(({ data }) => data.turnId === id);
    const kind = of("reply.decided").find(({ data }) => data.turnId === id)?.data.kind;
    const setback = finished?.data.ran.find(({ reason }) => reason !== undefined);
    const meanwhile = ({ at }: Event): boolean => at >= fromMs && at <= (finished?.at ?? toMs);
    const fault = of("fault").find(
      (one) => meanwhile(one) && ["brain", "conversation"].includes(one.data.part),
    );
    // A robot that only shows its intent answers a yes by going on.
    const hasGoneOn = of("step.changed").some((one) => meanwhile(one) && one.data.change === "done");
    const isSilent =
      finished?.data.ran.length === 0 &&
      !hasGoneOn &&
      !of("voice.ended").some(({ at }) => at >= fromMs && at <= toMs);
    const why = [
      fault?.data.message,
      setback && `${setback.tool} ${setback.status === "refused" ? "was refused" : "failed"}`,
      kind === "unable" && "it said that it could not",
      kind === "refused" && "it refused",
      of("turn.ignored").some(({ data }) => data.id === id) && "it did not listen",
      isSilent && !isWizard && "it gave no answer",
    ].find(Boolean);
    return why ? [{ kind: "turn", text: `The robot failed at "${text}" (${why}).`, fromMs, toMs }] : [];
  });
}

/** Each step that was never met, each probe that was not followed and each turn that the robot failed. */
export async function findingsIn(
  file: string,
  task: StudyTask,
  trial: Trial,
  isWizard: boolean,
): Promise<Finding[]> {
  const events = await readRecording<Topic>(file, TOPICS);
  const of = byTopic(events);
  const startMs = of("trial.changed")[0]?.at ?? 0;
  const seen = [
    ...unmetSteps(task, trial, startMs),
    ...unfollowedProbes(task, of),
    ...failedTurns(of, isWizard),
  ];
  if (task.steps.length === 0 && trial.outcome !== "completed")
    seen.push({
      kind: "trial",
      text: "The task was not finished in its time.",
      fromMs: startMs,
      toMs: Infinity,
    });
  return seen.map(({ kind, text, fromMs, toMs }) => {
    const lines = events.flatMap((event) => (event.at >= fromMs && event.at < toMs && lineOf(event)) || []);
    const half = MOST_LINES / 2;
    const transcript =
      lines.length > MOST_LINES ? [...lines.slice(0, half), "…", ...lines.slice(-half)] : lines;
    return { kind, text, transcript };
  });
}
