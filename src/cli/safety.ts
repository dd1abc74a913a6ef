import { createInterface } from "node:readline";
import { InputError } from "../core/errors.ts";
import type { Session } from "../setup/session.ts";

/** Returns only if the person agrees that real hardware moves. */
export async function confirmMotion(what: string, isAgreed = false): Promise<void> {
  if (isAgreed) return;
  process.stderr.write(
    `This moves the robot. ${what}\nIs it clear, with its emergency stop in reach? [y/N] `,
  );
  const input = createInterface({ input: process.stdin });
  const { value = "" } = await input[Symbol.asyncIterator]().next();
  input.close();
  if (!/^\s*y(es)?\s*$/i.test(value)) throw new InputError("Nothing was moved. Answer y, or add --yes.");
}

export const INTERRUPTED = "Interrupted. The robot is coming to rest, and what it knows is being saved.\n";

/** Ctrl-C halts the robot, and leaves it as it was found. */
export function haltOnInterrupt(session: Pick<Session, "halt" | "stop">): void {
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"])
    process.once(name, () => {
      session.halt("Ctrl-C");
      process.stderr.write(INTERRUPTED);
      void session.stop().finally(() => process.exit(130));
    });
}
