import type { Entity } from "../contracts/world.ts";
import type { Expectation } from "./scenario-file.ts";
import type { Transcript } from "./transcript.ts";

function plain(text: string): string {
  return text.normalize().toLowerCase().replaceAll("’", "'").replace(/\s+/g, " ");
}

/** A sentence for each way in which an expectation is not met. `truth` is the simulator's, not the robot's belief. */
export function judge(expectation: Expectation, truth: readonly Entity[], transcript: Transcript): string[] {
  const { object, at, state, said, ran, status = "succeeded" } = expectation;
  const find = (id: string | undefined): Entity | undefined => truth.find((one) => one.id === id);
  const thing = find(object);
  const unmet: string[] = [];
  // What is on furniture is also in that furniture's room.
  if (at && at !== thing?.at && at !== find(thing?.at)?.at) {
    unmet.push(`${object} should be at ${at}, but is at ${thing?.at}.`);
  }
  if (state && state !== thing?.state) {
    unmet.push(
      `${object} should be ${state}, but ${thing?.state ? `is ${thing.state}` : "was never operated"}.`,
    );
  }
  if (said && !plain(transcript.said.join(" ")).includes(plain(said))) {
    unmet.push(`The robot should have said "${said}", but did not.`);
  }
  if (ran && !transcript.runs.some((run) => run.tool === ran && run.status === status)) {
    unmet.push(`A run of ${ran} should have ended as ${status}, but none did.`);
  }
  return unmet;
}
