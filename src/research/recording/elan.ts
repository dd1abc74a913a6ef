import type { Marks } from "../study/coding/marks.ts";
import { rowsOf, type Span, type Story } from "./story.ts";

/** XML 1.0 has no way to write most control characters, or half of a surrogate pair. */
const xml = (text: string): string =>
  text
    .toWellFormed()
    .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, " ")
    .replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** An annotation must have a length, and a typed turn has none. */
const whole = ({ startMs, endMs, text }: Span): Span => {
  const start = Math.max(0, Math.round(startMs));
  return { text, startMs: start, endMs: Math.max(start + 1, Math.round(endMs)) };
};

/** An EAF 3.0 document. `sounds` are WAV files beside it. ELAN allows no overlap in a tier, so one that has any goes on in "runs 2". */
export function elanOf(story: Story, marks: readonly Marks[], date: Date, sounds: readonly string[]): string {
  const scripted = story.speech.filter(({ speaker }) => speaker === "experimenter");
  const spansBy: [string, readonly Span[]][] = [
    ...(["person", "robot"] as const).map((who): [string, Span[]] => [
      who,
      story.speech.filter(({ speaker }) => speaker === who),
    ]),
    ...(scripted.length > 0 ? [["experimenter", scripted] as [string, Span[]]] : []),
    ["gaze", story.gaze],
    ["runs", story.runs.map((run) => ({ ...run, text: `${run.text} ${run.args} ${run.status}` }))],
    ["moments", story.moments.map((moment) => ({ ...moment, text: `${moment.topic}: ${moment.text}` }))],
    ...marks.map(({ coder, intervals }): [string, Span[]] => [
      `codes by ${coder}`,
      intervals.map((one) => ({ ...one, text: one.code })).sort((a, b) => a.startMs - b.startMs),
    ]),
  ];
  const tiers = spansBy.flatMap(([name, spans]) =>
    (spans.length > 0 ? rowsOf(spans.map(whole)) : [[]]).map((row, index) => ({
      name: index > 0 ? `${name} ${index + 1}` : name,
      row,
    })),
  );
  const ids = new Map(tiers.flatMap(({ row }) => row).map((span, index) => [span, index + 1]));
  const slots = [...ids]
    .flatMap(([span, id]) => [[2 * id - 1, span.startMs] as const, [2 * id, span.endMs] as const])
    .sort((a, b) => a[1] - b[1]);
  const annotation = (span: Span, id = ids.get(span) ?? 0): string =>
    `    <ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="a${id}" TIME_SLOT_REF1="ts${2 * id - 1}" TIME_SLOT_REF2="ts${2 * id}"><ANNOTATION_VALUE>${xml(span.text)}</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION>`;
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<ANNOTATION_DOCUMENT AUTHOR="" DATE="${date.toISOString()}" FORMAT="3.0" VERSION="3.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">`,
    '  <HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">',
    ...sounds.map(
      (name) =>
        `    <MEDIA_DESCRIPTOR MEDIA_URL="file:///${xml(name)}" RELATIVE_MEDIA_URL="./${xml(name)}" MIME_TYPE="audio/x-wav"/>`,
    ),
    `    <PROPERTY NAME="lastUsedAnnotationId">${ids.size}</PROPERTY>`,
    "  </HEADER>",
    "  <TIME_ORDER>",
    ...slots.map(([id, ms]) => `    <TIME_SLOT TIME_SLOT_ID="ts${id}" TIME_VALUE="${ms}"/>`),
    "  </TIME_ORDER>",
    ...tiers.flatMap(({ name, row }) => [
      `  <TIER LINGUISTIC_TYPE_REF="text" TIER_ID="${xml(name)}">`,
      ...row.map((span) => annotation(span)),
      "  </TIER>",
    ]),
    '  <LINGUISTIC_TYPE GRAPHIC_REFERENCES="false" LINGUISTIC_TYPE_ID="text" TIME_ALIGNABLE="true"/>',
    "</ANNOTATION_DOCUMENT>",
    "",
  ].join("\n");
}
