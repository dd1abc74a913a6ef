/** Something a user gave is wrong. The message names the thing, the place and the remedy. */
export class InputError extends Error {
  override name = "InputError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
