import { basename } from "node:path";
import type { ChunkReport } from "../src/contracts/arm.ts";
import { VERDICTS, type Verdict } from "../src/contracts/plan-writer.ts";
import { InputError } from "../src/core/errors.ts";
import { lessonsIn } from "../src/features/teamwork/briefings.ts";
import { replyOf } from "../src/features/teamwork/observation.ts";
import { lineOf, parseReply } from "../src/features/teamwork/proposal.ts";
import { findColumn, placeOf } from "../src/io/table.ts";
import { readTable } from "../src/io/table-file.ts";
import { feedbackFeatures } from "../src/models/planner/feedback.ts";

/** One row of the planner's data set. */
export interface Pair {
  observation: string;
  reply: string;
  feedback?: number[];
  /** A JPEG data URL. */
  picture?: string;
}

export function pairOf(
  observation: string,
  verdict: Verdict,
  steps: string[],
  feedback?: ChunkReport[],
): Pair {
  return {
    observation,
    reply: replyOf(verdict, steps),
    feedback: feedback?.length ? feedbackFeatures(feedback) : undefined,
  };
}

const keyOf = (file: string): string =>
  basename(file.replaceAll("\\", "/"))
    .toLowerCase()
    .replace(/\.mcap$/, "");

/** A pair for each plan. One for a doubted step needs a label, since the recording cannot say how it would have gone. */
export async function pairsFrom(
  recordings: readonly string[],
  labelsFile?: string,
  wantsPictures = false,
): Promise<Pair[]> {
  const plans = new Map(
    await Promise.all(
      recordings.map(
        async (file) => [keyOf(file), (await lessonsIn(file, wantsPictures)).briefings] as const,
      ),
    ),
  );
  if (plans.size < recordings.length) throw new InputError("Two recordings have the same name. Rename one.");
  const labels = new Map<object, { verdict?: Verdict; steps?: string[] }>();
  const table = labelsFile === undefined ? undefined : await readTable(labelsFile);
  const [recording, plan, arm, steps] = ["recording", "plan", "arm", "steps"].map(
    (name) => table && findColumn(table, name),
  );
  if (table && !(recording && plan && (arm || steps)))
    throw new InputError(
      `${table.file} needs the columns recording and plan, and arm or steps. It has: ${table.header.join(", ")}.`,
    );
  for (const row of table?.lines.keys() ?? []) {
    const cell = (column: typeof plan): string => String(column?.cells[row] ?? "");
    const refuse = (column: typeof plan, problem: string): never => {
      throw new InputError(`${table && column && placeOf(table, column, row)}: ${problem}`);
    };
    const own =
      plans.get(keyOf(cell(recording))) ??
      refuse(recording, `"${cell(recording)}" was not given. Add it to --recordings.`);
    const meant =
      own[Number(cell(plan).replace(",", ".")) - 1] ?? refuse(plan, `give a number from 1 to ${own.length}.`);
    if (labels.has(meant)) refuse(plan, "this plan is labelled twice. Keep one row.");
    const verdict = VERDICTS.find((one) => one === cell(arm).toLowerCase());
    if (cell(arm) && !verdict) refuse(arm, `"${cell(arm)}" is no verdict. Write fine or failing.`);
    const given = cell(steps)
      .split(/[|\r\n]+/)
      .filter((line) => line.trim());
    const lines = parseReply(given.join("\n")).lines.filter(({ said }) => said.split(" ").length === 4);
    if (lines.length < given.length)
      refuse(steps, 'write each step as "role verb object source target", with | between steps.');
    labels.set(meant, {
      verdict,
      steps: given.length > 0 ? lines.map(({ role, said }) => `${role} ${said}`) : undefined,
    });
  }

  return [...plans.values()].flat().flatMap((briefed) => {
    const { observation, feedback, doubted, picture } = briefed;
    const { verdict, steps: corrected } = labels.get(briefed) ?? {};
    if (doubted && !verdict) return [];
    const role = verdict === "failing" ? "human" : "robot";
    const taken = briefed.steps.map((line) =>
      doubted && line.endsWith(` ${lineOf(doubted)}`) ? `${role} ${lineOf(doubted)}` : line,
    );
    return (corrected ?? taken).length > 0
      ? { ...pairOf(observation, verdict ?? "fine", corrected ?? taken, feedback), picture }
      : [];
  });
}
