import type { Reply, Requests } from "./model-server.ts";
import { isWhole } from "./replies.ts";
import type { Played } from "./speaker.ts";
import type { Turn } from "./turns.ts";

/** One turn as it was played. */
export interface Take {
  turn: Turn;
  /** The time of its first sample. */
  atMs: number;
  /** When the next began. */
  untilMs: number;
  noise?: { name: string; atMs: number };
}

export interface Trial {
  turn: string;
  clip: string;
  text: string;
  pause?: Turn["pause"];
  /** From the end of speech to the first sound of a reply to all of it. */
  waitMs?: number;
  /** From the end of speech to the arrival of that reply's requests. */
  stages?: { readingMs?: number; replyMs: number; speechMs?: number };
  /** The robot spoke before the person had finished, or answered only a part. */
  cutOff?: "early" | "part";
  /** A stale reply was heard for a moment before the right one. */
  falseStart: boolean;
  unanswered: boolean;
  /** From the person's first sound over the last reply to the end of its sound. */
  silenceMs?: number;
  noise?: string;
  falseInterruption?: boolean;
  /** What the recogniser wrote, and the last words that the language model was given, for each request. */
  read: string[];
  asked: string[];
  /** The sound that came out, in ms from the end of speech. */
  played: [reply: number, fromMs: number, toMs: number][];
  requests: number;
  wasted: { readings: number; replies: number; speeches: number };
}

/** Less than this of a stale reply is a false start. */
const FALSE_START_MS = 300;
/** A shorter gap is between two words, and no silence. */
const SILENT_MS = 150;
/** A reply with less than this missing was heard to its end. */
const MISSING_MS = 400;
/** A real speaker would not yet have begun a sound that is taken back this soon. */
const CLICK_MS = 10;
const ASKED_LETTERS = 100;

const sumMs = (played: readonly Played[]): number =>
  played.reduce((sum, one) => sum + one.toMs - one.fromMs, 0);
const heardMs = (played: readonly Played[], { id }: Reply): number =>
  sumMs(played.filter(({ reply }) => reply === id));
export const isHeardOut = (played: readonly Played[], reply: Reply): boolean =>
  heardMs(played, reply) > reply.wholeMs - MISSING_MS;

/** The first reply to the whole of a turn that has been heard since its end, and when. */
export function answerTo({ turn, atMs, untilMs }: Take, requests: Requests, played: readonly Played[]) {
  const readings = requests.readings.flatMap(({ parts }) => parts);
  for (const { reply: id, fromMs, toMs } of played) {
    const reply = requests.replies[id - 1];
    if (!reply || reply.atMs < atMs + turn.startMs || toMs < atMs + turn.endMs || fromMs > untilMs) continue;
    if (isWhole(reply.asked, turn, readings)) return { reply, fromMs };
  }
  return undefined;
}

function silenceAfter(onsetMs: number, played: readonly Played[]): number | undefined {
  const playing = played.findLast(({ fromMs }) => fromMs <= onsetMs);
  if (!playing || playing.toMs < onsetMs - SILENT_MS) return undefined;
  let endMs = playing.toMs;
  for (const { reply, fromMs, toMs } of played)
    if (reply === playing.reply && fromMs < endMs + SILENT_MS) endMs = Math.max(endMs, toMs);
  return endMs < onsetMs ? undefined : endMs - onsetMs;
}

export function score(take: Take, requests: Requests, played: readonly Played[]): Trial {
  const { turn, untilMs, noise } = take;
  const [startMs, endMs] = [take.atMs + turn.startMs, take.atMs + turn.endMs];
  const during = <T extends { atMs: number }>(all: readonly T[]): T[] =>
    all.filter(({ atMs }) => atMs >= startMs && atMs < untilMs);
  const [readings, replies, speeches] = [
    during(requests.readings),
    during(requests.replies),
    during(requests.speeches),
  ];
  const answer = answerTo(take, requests, played);

  // What is left of an earlier turn's reply is no answer to this one.
  const own = played
    .filter(({ fromMs, toMs }) => toMs - fromMs >= CLICK_MS)
    .filter(
      ({ reply, fromMs }) =>
        fromMs >= startMs && fromMs < untilMs && (reply === 0 || replies.some(({ id }) => id === reply)),
    );
  const stale = own.filter(({ reply, fromMs }) => reply > 0 && fromMs < (answer?.fromMs ?? Infinity));
  const isEarly = own.some(({ fromMs }) => fromMs < endMs);
  const isPart = answer ? sumMs(stale) >= FALSE_START_MS : stale.length > 0;
  const isHeard = (id: number): boolean => played.some(({ reply }) => reply === id);
  const since = (atMs?: number): number | undefined => atMs && Math.round(atMs - endMs);
  const silenceMs = turn.role === "talksOver" ? silenceAfter(startMs, played) : undefined;

  return {
    turn: turn.id,
    clip: turn.clip,
    text: turn.whole.text,
    pause: turn.pause,
    ...(answer &&
      answer.fromMs >= endMs && {
        waitMs: since(answer.fromMs),
        stages: {
          readingMs: since(readings.findLast(({ atMs }) => atMs < answer.reply.atMs)?.atMs),
          replyMs: Math.round(answer.reply.atMs - endMs),
          speechMs: since(speeches.find(({ reply }) => reply === answer.reply.id)?.atMs),
        },
      }),
    cutOff: isEarly ? "early" : isPart ? "part" : undefined,
    falseStart: !isEarly && !isPart && stale.length > 0,
    unanswered: !answer && stale.length === 0,
    silenceMs: silenceMs && Math.round(silenceMs),
    ...(noise && answer && { noise: noise.name, falseInterruption: !isHeardOut(played, answer.reply) }),
    read: readings.map(({ parts }) => parts.map(({ text }) => text).join(" ")),
    asked: replies.map(({ asked }) => asked.replace(/\s+/g, " ").slice(-ASKED_LETTERS)),
    played: own.map(({ reply, fromMs, toMs }) => [
      reply,
      Math.round(fromMs - endMs),
      Math.round(toMs - endMs),
    ]),
    requests: readings.length + replies.length + speeches.length,
    wasted: {
      readings: Math.max(0, readings.length - (noise ? 2 : 1)),
      replies: replies.filter(({ id }) => id !== answer?.reply.id).length,
      speeches: speeches.filter(({ reply }) => !isHeard(reply)).length,
    },
  };
}
