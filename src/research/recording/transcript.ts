import { clockOf, type Story, type Utterance } from "./story.ts";

const oneLine = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, " ");
const labelOf = ({ speaker, mode }: Utterance): string =>
  mode === "spoken" ? speaker : `${speaker} (${mode})`;

export function transcriptOf({ speech }: Story): string {
  return speech.map((one) => `[${clockOf(one.startMs)}] ${labelOf(one)}: ${oneLine(one.text)}\n`).join("");
}

/** A typed turn takes no time, and must be shown for some. */
const LEAST_SHOWN_MS = 1000;

/** Subtitles, for any video player. */
export function webVttOf({ speech }: Story): string {
  const stamp = (ms: number): string => clockOf(ms).padStart(12, "0");
  const cues = speech.map(({ id, speaker, startMs, endMs, text }) => {
    const safe = oneLine(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    return `${id}\n${stamp(startMs)} --> ${stamp(endMs - startMs >= 1 ? endMs : startMs + LEAST_SHOWN_MS)}\n<v ${speaker}>${safe}\n`;
  });
  return ["WEBVTT\n", ...cues].join("\n");
}
