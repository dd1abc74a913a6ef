import type { MarksEdit, MarksSaved } from "../../src/research/recording/review-protocol.ts";
import type { Marks } from "../../src/research/study/coding/marks.ts";
import { mergeMarks } from "../../src/research/study/coding/merge.ts";
import { createStore, type Store } from "../state/store.ts";
import { ask } from "./api.ts";

export interface SheetState {
  /** Absent until they have been read. */
  marks?: Marks;
  /** `clash`: another tab has changed the same marks. */
  state?: "saving" | "saved" | "failed" | "clash";
  error?: unknown;
}

/** One coder's marks on one source. Each change is saved at once, and is kept by the tab until it has been. */
export interface Sheet extends Pick<Store<SheetState>, "get" | "subscribe"> {
  /** Reads the marks, or takes up those that were not saved. */
  open(): void;
  change(part: Partial<Marks>): void;
  settle(keep: "mine" | "theirs"): void;
}

const UNSAVED = "unsaved-1";
const sheets = new Map<string, Sheet>();

const unsavedKeys = (source = ""): string[] =>
  Object.keys(sessionStorage).filter((key) => key.startsWith(`${UNSAVED} ${source}`));

export const hasUnsaved = (source?: string): boolean => unsavedKeys(source).length > 0;

export function forgetUnsaved(source: string): void {
  for (const key of unsavedKeys(source)) sessionStorage.removeItem(key);
}

function createSheet(source: string, coder: string, key: string): Sheet {
  const store = createStore<SheetState>({});
  /** From the marks as they were last stored to the marks as they are here. */
  let edit: MarksEdit | undefined = JSON.parse(sessionStorage.getItem(key) ?? "null") ?? undefined;
  let theirs: Marks | undefined;
  let isSaving = false;

  function hold(next: MarksEdit): void {
    edit = next;
    store.set({ marks: next.now, state: "saving" });
    void save();
    sessionStorage.setItem(key, JSON.stringify(next));
  }

  async function save(): Promise<void> {
    const sent = edit;
    if (isSaving || !sent) return;
    isSaving = true;
    const init = {
      method: "PUT",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(sent),
    };
    const saved = await ask<MarksSaved>(`${source}/marks`, init).catch((error) =>
      store.set({ marks: edit?.now, state: "failed", error }),
    );
    isSaving = false;
    if (!saved || !edit) return;
    const { marks, isClash } = saved;
    theirs = marks;
    if (isClash) return store.set({ marks: edit.now, state: "clash" });
    if (edit !== sent) return hold({ was: marks, now: mergeMarks(sent.now, edit.now, marks).marks });
    edit = undefined;
    sessionStorage.removeItem(key);
    store.set({ marks, state: "saved" });
  }

  return {
    get: store.get,
    subscribe: store.subscribe,
    open() {
      if (edit) return hold(edit);
      store.set({});
      ask<Marks>(`${source}/marks/${encodeURIComponent(coder)}`).then(
        (marks) => store.get().marks ?? store.set({ marks }),
        (error) => store.get().marks ?? store.set({ error }),
      );
    },
    change(part) {
      const { marks } = store.get();
      if (marks) hold({ was: edit?.was ?? marks, now: { ...marks, ...part } });
    },
    settle(keep) {
      if (!edit || !theirs) return;
      const [winner, other] = keep === "mine" ? [edit.now, theirs] : [theirs, edit.now];
      hold({ was: theirs, now: mergeMarks(edit.was, winner, other).marks });
    },
  };
}

/** It outlives the view, so that choosing another recording or coder drops nothing. */
export function sheetOf(source: string, coder: string): Sheet {
  const key = `${UNSAVED} ${source} ${coder.toLowerCase()}`;
  const sheet = sheets.get(key) ?? createSheet(source, coder, key);
  sheets.set(key, sheet);
  return sheet;
}
