import { useEffect, useState } from "react";
import { clamp } from "../../src/math/numbers.ts";
import type { RecordingView } from "../../src/research/recording/review-protocol.ts";

export interface Player {
  atMs: number;
  isPlaying: boolean;
  speed: number;
  seek(ms: number): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

const WINDOW_MS = 5000;
const TICK_MS = 40;
/** Time to hand the first window to the sound card. */
const LEAD_S = 0.05;

/** Plays sound a window at a time, so that a long recording starts as fast as a short one. Gives its clock, in seconds played. */
async function startSound(
  source: string,
  fromMs: number,
  speed: number,
  signal: AbortSignal,
): Promise<() => number> {
  const context = new AudioContext();
  signal.addEventListener("abort", () => void context.close());
  async function load(index: number): Promise<AudioBufferSourceNode> {
    const response = await fetch(
      `/review/${source}/sound?from=${fromMs + index * WINDOW_MS}&ms=${WINDOW_MS}`,
      { signal },
    );
    const buffer = await context.decodeAudioData(await response.arrayBuffer());
    return new AudioBufferSourceNode(context, { buffer, playbackRate: speed });
  }
  const first = await load(0);
  const originS = context.currentTime + LEAD_S;
  function queue(node: AudioBufferSourceNode, index: number): void {
    const dueS = originS + (index * WINDOW_MS) / 1000 / speed;
    node.connect(context.destination);
    node.start(dueS, Math.max(0, context.currentTime - dueS) * speed);
    node.onended = () => fetchAhead(index + 2);
  }
  const fetchAhead = (index: number): void =>
    void load(index).then(
      (node) => queue(node, index),
      () => {},
    );
  queue(first, 0);
  fetchAhead(1);
  return () => Math.max(0, context.currentTime - originS - context.outputLatency);
}

/** The playhead. While sound plays it follows the sound card's clock, so the two cannot drift apart. */
export function usePlayer(source: string, { story: { startMs, endMs }, hasSound }: RecordingView): Player {
  const [atMs, setAt] = useState(startMs);
  const [playing, setPlaying] = useState<{ fromMs: number }>();
  const [speed, setSpeed] = useState(1);

  useEffect(() => {
    if (!playing) return;
    const over = new AbortController();
    const beganMs = performance.now();
    const silent = (): number => (performance.now() - beganMs) / 1000;
    let playedS = hasSound ? () => 0 : silent;
    if (hasSound)
      void startSound(source, playing.fromMs, speed, over.signal)
        .catch(() => silent)
        .then((clock) => {
          playedS = clock;
        });
    const timer = setInterval(() => {
      const ms = playing.fromMs + 1000 * playedS() * speed;
      setAt(Math.min(ms, endMs));
      if (ms >= endMs) setPlaying(undefined);
    }, TICK_MS);
    return () => {
      clearInterval(timer);
      over.abort();
    };
  }, [playing, speed, source, hasSound, endMs]);

  function seek(ms: number): void {
    const fromMs = clamp(ms, startMs, endMs);
    setAt(fromMs);
    if (playing) setPlaying({ fromMs });
  }

  return {
    atMs,
    speed,
    seek,
    isPlaying: playing !== undefined,
    toggle: () => setPlaying(playing ? undefined : { fromMs: atMs >= endMs ? startMs : atMs }),
    setSpeed(next) {
      setSpeed(next);
      seek(atMs);
    },
  };
}
