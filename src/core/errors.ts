/** Something a user gave is wrong. The message names the thing, the place and the remedy. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A command was made for something that is no longer so. A page says that in its own language. */
export class Stale extends InputError {}
