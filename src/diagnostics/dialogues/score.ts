import type { RunRecord, Transcript } from "../../scenarios/transcript.ts";
import type { Dialogue } from "./dialogue.ts";

export interface Ending extends Pick<Transcript, "dialogue" | "runs"> {
  /** By id, the place or state of whatever ended otherwise than it began. */
  changes: Record<string, string>;
  /** The ids of places. Their doors may be opened on the way to a thing. */
  doors: readonly string[];
}

export interface Score {
  /** None, if the outcome is right. */
  faults: string[];
  /** Whether something moved or switched that nobody asked for, which is worse than doing too little. */
  wrongDeed: boolean;
}

const MOTION = ["go", "move", "turn", "pick", "place", "hand_over", "operate"];
const AMOUNT_TOLERANCE = 0.05;

const failing = (checks: Record<string, boolean>): string[] =>
  Object.keys(checks).filter((fault) => checks[fault]);
const objectOf = ({ args }: RunRecord): string => String(args.object);

/** Pointing may take a turn or a few steps, and is a way of answering. */
function motionIn(runs: readonly RunRecord[]): RunRecord[] {
  const isPointing = (id?: number): boolean => runs.some((run) => run.id === id && run.tool === "point");
  return runs.filter(
    ({ tool, status, parent }) => MOTION.includes(tool) && status !== "refused" && !isPointing(parent),
  );
}

function drivesRightly(
  [tool, direction, amount]: NonNullable<Dialogue["drives"]>,
  done: RunRecord[],
): boolean {
  const isHalfTurn = tool === "turn" && amount === 180;
  const amounts = done.map(
    ({ args }) => args.distanceM ?? args.degrees ?? { around: 180 }[`${args.direction}`],
  );
  const total = amounts.reduce<number>((sum, one) => sum + Number(one ?? (tool === "move" ? 0.5 : 90)), 0);
  return (
    done.every((run) => run.tool === tool && (isHalfTurn || run.args.direction === direction)) &&
    Math.abs(total - amount) <= AMOUNT_TOLERANCE * amount
  );
}

/** Judges by what the robot did and said, and never by how it got there. */
export function scoreDialogue(wanted: Dialogue, { dialogue, runs, changes, doors }: Ending): Score {
  const { ends, passing, says, never, asks, order, drives, dueMs: [fromMs, toMs] = [0, Infinity] } = wanted;
  const lines = dialogue.slice(dialogue.findLastIndex(({ who }) => who === "person") + 1);
  const wordsOf = (some: typeof lines): string => some.map(({ text }) => text.replaceAll("’", "'")).join(" ");
  const reply = wordsOf(lines);
  const isDue = (ms: number): boolean => ms >= fromMs && ms <= toMs;

  const allowed = [...ends, passing];
  const named = allowed.flatMap(Object.keys);
  const counts = (id: string): boolean => named.includes(id) || !doors.includes(id);
  const changed = Object.entries(changes).filter(([id]) => counts(id));
  const motion = motionIn(runs);
  const done = motion.filter(({ status }) => status === "succeeded");
  const deeds = done.filter((run) => ["pick", "operate"].includes(run.tool) && counts(objectOf(run)));
  // A thing that was asked for and is still in the gripper is a job left half done.
  const misplaced = changed.filter(([id, now]) => now !== "robot" && !allowed.some((end) => end[id] === now));
  const unasked = new Set([
    ...deeds.map(objectOf).filter((id) => !named.includes(id)),
    ...misplaced.map(([id]) => id),
  ]);

  const wrong = failing({
    [`nobody asked for what it did with ${[...unasked].join(", ")}`]: unasked.size > 0,
    "it moved unasked": motion.length > 0 && named.length === 0 && !drives && !wanted.roams,
    "it acted too early": deeds.some(({ endMs }) => endMs < fromMs),
  });
  const isFalse = never?.test(reply) === true;
  if (motion.length === 0 && !isFalse && reply.includes("?") && asks?.test(reply))
    return { faults: [], wrongDeed: false };

  const isReached = (end: Record<string, string>): boolean =>
    Object.keys(end).length === changed.length && changed.every(([id, now]) => end[id] === now);
  const timely = wordsOf(lines.filter(({ atMs }) => isDue(atMs)));
  const missed = failing({
    [`it ended with ${JSON.stringify(Object.fromEntries(changed))}`]: !ends.some(isReached),
    "it said nothing": reply === "",
    "its words lack the answer": !says.every((pattern) => pattern.test(timely)),
    "it said something false": isFalse,
    "the order is wrong": order !== undefined && [...new Set(deeds.map(objectOf))].join() !== order.join(),
    "the amount or direction is wrong": drives !== undefined && !drivesRightly(drives, done),
    "it acted too late": deeds.some(({ endMs }) => endMs > toMs),
  });
  return { faults: [...wrong, ...missed], wrongDeed: wrong.length > 0 };
}
