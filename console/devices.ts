export type DeviceProblem = "refused" | "missing" | "busy" | "unsupported";

/** Why a microphone or a camera could not be opened. */
export function diagnose(error: unknown): DeviceProblem {
  if (!(error instanceof DOMException)) return "unsupported";
  if (["NotAllowedError", "SecurityError"].includes(error.name)) return "refused";
  if (["NotFoundError", "OverconstrainedError"].includes(error.name)) return "missing";
  return error.name === "NotSupportedError" ? "unsupported" : "busy";
}
