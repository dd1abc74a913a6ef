import { useEffect, useState, useSyncExternalStore } from "react";
import type { Scheme } from "../../src/research/study/coding/scheme.ts";
import { type Sheet, type SheetState, sheetOf } from "./sheets.ts";

/** Its marks are absent until a coder has been named. Nobody sees another's. */
export interface Coding extends SheetState, Pick<Sheet, "change" | "settle"> {
  scheme: Scheme;
  codeAs(coder: string): void;
}

const CODER_KEY = "coder";

export function useCoding(source: string, scheme: Scheme): Coding {
  const [coder, codeAs] = useState(sessionStorage.getItem(CODER_KEY) ?? "");
  const sheet = sheetOf(source, coder);
  const now = useSyncExternalStore(sheet.subscribe, sheet.get);
  useEffect(() => {
    sessionStorage.setItem(CODER_KEY, coder);
    if (coder) sheet.open();
  }, [sheet, coder]);
  return { ...now, scheme, change: sheet.change, settle: sheet.settle, codeAs };
}
