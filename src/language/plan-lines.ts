import { type PlanRequest, VERDICTS } from "../contracts/plan-writer.ts";

/** As in training/adapted.py. */
const END = "end";
const MOST_STEPS = 24;

/** A plan that a model writes by choosing each line: its verdict, and then any step that is possible, or the end. */
export async function chooseLines(
  choose: (written: string, options: string[]) => Promise<string>,
  stepsAfter: PlanRequest["stepsAfter"],
): Promise<string> {
  let written = "";
  let lines = VERDICTS.map((verdict) => `arm ${verdict}`);
  for (let count = 0; count <= MOST_STEPS && lines.length > 0; count++) {
    const options = [...lines.map((line) => `${line}\n`), ...(written ? [END] : [])];
    const line = await choose(written, options);
    if (line === END || !options.includes(line)) break;
    written += line;
    lines = stepsAfter(written);
  }
  return written.trim();
}
