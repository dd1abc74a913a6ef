import { ALL_TOPICS } from "../../app/install.ts";
import type { Outside, Recorded, Recording, ToolNote } from "../../contracts/recording.ts";
import { InputError } from "../../core/errors.ts";
import type { Topic, Topics } from "../../core/timeline.ts";
import { type Act, actOf } from "../recording/differences.ts";
import { SETUP, type Setup } from "./setup.ts";

/** `after` counts the robot's own moves at the same instant that came first. A virtual clock has many such ties. */
export type Input = Recorded & { after: number };

/** What a replay takes from a recording. */
export interface ReplayLog {
  setup: Setup;
  tools: ToolNote[];
  beganMs: number;
  inputs: Input[];
  acts: Act[];
  /** What is not run again. */
  outside: Set<Outside>;
  of<T extends (typeof KEPT)[number]>(topic: T): Recorded<T>[];
}

export const MOVES = [
  ...["run.requested", "run.started", "run.ended", "voice.clause", "voice.ended", "robot.moved"],
  ...["plan.changed", "reply.decided", "turn.finished", "status.changed"],
] as const satisfies Topic[];
const KEPT = [
  "model.answered",
  "brain.answered",
  "memory.read",
  "tool.worded",
  "run.ended",
  "run.requested",
  "voice.clause",
] as const;
/** Only the eyes read them, and the eyes' own findings are in the recording. */
const UNREAD: readonly Topic[] = ["gaze.sampled", "objects.tracked", "glasses.moved", "camera.located"];

/** Without a camera or a tracker, the eyes only read the simulator, and so can run again. */
const showsSight = ({ topic, data }: Recorded): boolean =>
  topic === "people.seen" ||
  (topic === "cameras.changed" && data.cameras.length > 0) ||
  (topic === "trackers.changed" && data.trackers.length > 0);

export async function readReplayLog(
  file: string,
  recording: Recording & { channels: string[] },
): Promise<ReplayLog> {
  const kept = new Map<Topic, Recorded[]>(KEPT.map((topic) => [topic, []]));
  const outside = new Set<Outside>(["session", "body", "hearing", "own", "services"]);
  const [inputs, acts]: [Input[], Act[]] = [[], []];
  let began: (Topics["recording.began"] & { ms: number }) | undefined;
  let tie = { ms: -1, moves: 0 };
  if (recording.channels.includes("objects.tracked")) outside.add("eyes");
  const topics = (Object.keys(ALL_TOPICS) as Topic[]).filter((topic) => !UNREAD.includes(topic));
  for await (const event of recording.events({ topics })) {
    if (event.seenAt !== tie.ms) tie = { ms: event.seenAt, moves: 0 };
    if (event.topic === "recording.began") began = { ...event.data, ms: event.seenAt };
    if (showsSight(event)) outside.add("eyes");
    if (event.outside) inputs.push({ ...event, after: tie.moves });
    if (MOVES.some((topic) => topic === event.topic)) tie.moves++;
    kept.get(event.topic)?.push(event);
    const act = actOf(event);
    if (act) acts.push(act);
  }
  const setup = SETUP.safeParse(began?.setup).data;
  if (!began || !setup)
    throw new InputError(
      `${file} does not say how its robot was set up, so it can only be viewed. An anonymous copy never does: give the original.`,
    );
  return {
    setup,
    acts,
    outside,
    beganMs: began.ms,
    tools: began.tools.filter((tool) => outside.has(tool.outside)),
    inputs: inputs.filter((input) => outside.has(input.outside ?? "session")),
    of: <T extends Topic>(topic: T) => kept.get(topic) as Recorded<T>[],
  };
}
