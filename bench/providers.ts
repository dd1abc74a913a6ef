import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { parse } from "yaml";
import type { RealtimeOutput } from "../src/contracts/realtime.ts";
import { createVirtualClock } from "../src/core/clock.ts";
import { InputError } from "../src/core/errors.ts";
import type { Provider } from "../src/models/realtime/providers.ts";
import type { Dial } from "../src/models/realtime/socket.ts";
import { realtimeModelOf, SPEECH_BRAIN } from "../src/setup/speech-brain.ts";
import { CLIENT_MESSAGE } from "../test/providers/gemini.ts";
import { clientEvents } from "../test/providers/openai-schema.ts";
import type { Benchmark } from "./benchmark.ts";
import { type Frame, READERS, type Recorded } from "./provider-frames.ts";

const FOLDERS: Record<string, Provider> = { openai: "openai", azure: "azure", xai: "xai", google: "gemini" };

/** Does through the adapter what the recorded client did, and plays it the real server's frames. */
async function replay(provider: Provider, frames: readonly Recorded[]) {
  const reader = READERS[provider === "gemini" ? "gemini" : "openai"];
  const theirs = frames.filter(({ isSent }) => isSent).map(({ frame }) => frame);
  const received = frames.filter(({ isSent }) => !isSent).map(({ frame }) => frame);
  const clock = createVirtualClock();
  const over = new AbortController();
  const ours: Frame[] = [];
  const listeners: Parameters<Dial>[1][] = [];
  const dial: Dial = (_, on) => {
    const isMain = listeners.push(on) === 1;
    return { send: (message) => void (isMain && ours.push(JSON.parse(JSON.stringify(message)))), close() {} };
  };
  const settings = SPEECH_BRAIN.parse({ provider, url: "ws://127.0.0.1", transcriber: "any" });
  const model = realtimeModelOf(settings, 1, { clock, dial });
  const briefing = reader.briefing(theirs[0]);
  const outputs: RealtimeOutput[][] = [];
  const transcripts: string[] = [];
  let [boundaries, warnings, isReplying, hasSound, turns] = [0, 0, false, false, 0];
  const connecting = Promise.all([
    model.connect({ ...briefing, onWarning: () => warnings++ }, over.signal),
    model.connect({ ...briefing, onBoundary: () => boundaries++ }, over.signal),
  ]);

  async function respond(): Promise<void> {
    const [link] = await connecting;
    const turn = hasSound ? turns++ : undefined;
    const reply = link.respond(
      turn === undefined ? undefined : (text) => void transcripts.splice(turn, 1, text),
    );
    isReplying = true;
    outputs.push(await Array.fromAsync(reply.outputs).catch(() => []));
    isReplying = false;
  }

  /** The recorded client may ask before the last reply has ended, which the adapter never does. */
  let isOwed = false;
  for (const { isSent, frame } of frames) {
    const entries = isSent ? reader.entries(frame) : [];
    for (const entry of entries) (await connecting)[0].add(entry);
    hasSound ||= isSent && reader.isSound(frame);
    if (isSent && reader.isSound(frame)) (await connecting)[0].append(new Float32Array(160));
    isOwed ||= isSent ? reader.asks(frame) : hasSound && !isReplying && reader.takesSound(frame, turns);
    if (isOwed && !isReplying) {
      isOwed = false;
      void respond();
    }
    await clock.sleep(0);
    if (!isSent) for (const on of listeners) on.message(frame);
    await clock.sleep(0);
    if (outputs.length > 0 && !isReplying && reader.endsSound(frame)) hasSound = false;
  }
  over.abort();

  const all = outputs.flat();
  const got = {
    replies: outputs.length,
    words: all
      .map((one) => ("text" in one ? one.text : ""))
      .join("")
      .replace(/\s/g, ""),
    samples: all.reduce((sum, one) => sum + (("audio" in one && one.audio?.samples.length) || 0), 0),
    calls: all.flatMap((one) => (one.type === "calls" ? one.calls : [])),
    transcripts,
    warnings,
    boundaries: turns > 0 ? boundaries : 0,
  };
  const schema = provider === "gemini" ? CLIENT_MESSAGE : clientEvents(provider === "xai");
  const refused = (some: Frame[]): number => some.filter((frame) => !schema.safeParse(frame).success).length;
  const told = (some: Frame[]): unknown => [reader.briefing(some[0]), some.flatMap(reader.entries)];
  const expected = reader.expected(received);
  return {
    got,
    expected,
    received: received.length,
    sent: ours.length,
    recordedSent: theirs.length,
    readRight: isDeepStrictEqual(got, expected),
    sentRight: isDeepStrictEqual(told(ours), told(theirs)) && refused(ours) === 0,
    recordedRefused: refused(theirs),
  };
}

/** A recording, cut at each close into its connections. Python's SDK spells Gemini's outer keys its own way. */
function connectionsIn(text: string): Recorded[][] {
  const connections: Recorded[][] = [[]];
  const camel = (key: string): string =>
    key.replace(/^(client|realtime|tool)_(\w)/, (_, a, b) => a + b.toUpperCase());
  for (const { kind, direction, data } of parse(text, { maxAliasCount: -1 }).interactions) {
    if (kind === "close") connections.push([]);
    else {
      const frame = Object.fromEntries(Object.entries(data).map(([key, value]) => [camel(key), value]));
      connections.at(-1)?.push({ isSent: direction === "sent", frame });
    }
  }
  return connections.filter((frames) => frames.length > 0);
}

export const providers: Benchmark = {
  about: "real recorded traffic of each speech-to-speech provider, replayed through its adapter",
  async run({ data, record }) {
    const figures: Record<string, unknown> = {};
    for (const [name, provider] of Object.entries(FOLDERS)) {
      const folder = join(data ?? "", "provider-sessions", name);
      const files = await readdir(folder).catch(() => {
        throw new InputError(
          "This evaluation reads provider-sessions. Give the folder that holds it with --data.",
        );
      });
      const trials: Awaited<ReturnType<typeof replay>>[] = [];
      for (const file of files)
        for (const frames of connectionsIn(await readFile(join(folder, file), "utf8"))) {
          trials.push(await replay(provider, frames));
          record({ provider, file, ...trials.at(-1) });
        }
      const sum = (key: Exclude<keyof (typeof trials)[0], "got" | "expected">): number =>
        trials.reduce((total, trial) => total + Number(trial[key]), 0);
      figures[provider] = {
        recordings: files.length,
        connections: trials.length,
        serverFrames: sum("received"),
        readRight: sum("readRight"),
        sentRight: sum("sentRight"),
        recordedClientFrames: sum("recordedSent"),
        refusedByStrictServer: sum("recordedRefused"),
      };
    }
    return figures;
  },
};
