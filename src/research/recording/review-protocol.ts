import type { PhraseTable } from "../../language/phrases.ts";
import type { Marks } from "../study/coding/marks.ts";
import type { Scheme } from "../study/coding/scheme.ts";
import type { Story } from "./story.ts";

export interface ReviewIndex {
  phrases: PhraseTable;
  scheme: Scheme;
  sources: { id: string; name: string }[];
}

export interface RecordingView {
  kind: "recording";
  story: Story;
  isWhole: boolean;
  /** In milliseconds since 1970. */
  dateMs: number;
  keepUntil?: string;
  hasSound: boolean;
  cameras: string[];
}

export interface TableView {
  kind: "table";
  texts: { id: string; text: string }[];
}

/** Only the differences between the two are saved, so a page that is behind undoes nothing. */
export interface MarksEdit {
  was: Marks;
  now: Marks;
}

export interface MarksSaved {
  /** As they are stored. */
  marks: Marks;
  /** One of the edited marks had been changed by another page, so nothing was saved. */
  isClash: boolean;
}

/** The longest sound that one request gives. */
export const MOST_SOUND_MS = 30_000;
