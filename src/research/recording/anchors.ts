import { createHash } from "node:crypto";
import { InputError } from "../../core/errors.ts";
import type { Marks } from "../study/coding/marks.ts";

/** One answer in a table. Its id is its line and its column. */
export interface FreeText {
  id: string;
  text: string;
}

const digestOf = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 16);
export const columnOf = (id: string): string => id.slice(id.indexOf(":") + 1);

/** Notes which text each tag is on, since a table may be sorted or added to afterwards. */
export function anchored(marks: Marks, texts: readonly FreeText[]): Marks {
  const byId = new Map(texts.map(({ id, text }) => [id, text]));
  const tags = marks.tags.map((tag) => {
    const text = byId.get(tag.item);
    return text === undefined ? tag : { ...tag, digest: digestOf(text) };
  });
  return { ...marks, tags };
}

/** Moves each tag to the line that its text is on now. It never guesses between lines. */
export function followed(marks: Marks, texts: readonly FreeText[], file: string): Marks {
  const places = Map.groupBy(texts, ({ id, text }) => `${digestOf(text)} ${columnOf(id)}`);
  const tags = marks.tags.map((tag) => {
    if (tag.digest === undefined) return tag;
    const ids = (places.get(`${tag.digest} ${columnOf(tag.item)}`) ?? []).map(({ id }) => id);
    if (ids.includes(tag.item)) return tag;
    if (ids.length === 1 && ids[0]) return { ...tag, item: ids[0] };
    throw new InputError(
      `${file} has changed since ${marks.coder} tagged ${tag.item} as "${tag.theme}": that text is ${ids.length > 0 ? "now on several other lines" : "gone"}. Put the table back as it was, or correct the tag in ${marks.coder}'s marks beside it.`,
    );
  });
  return { ...marks, tags };
}
