import type { Finding } from "../../contracts/body.ts";

/** What one of `doctor`'s checks found, before it is given the check's name. */
export type Verdict = Omit<Finding, "check">;

export const ok = (detail: string): Verdict => ({ status: "ok", detail });
export const warning = (detail: string, remedy: string): Verdict => ({ status: "warning", detail, remedy });
export const failed = (detail: string, remedy?: string): Verdict => ({ status: "failed", detail, remedy });
