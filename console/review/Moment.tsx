import { useEffect, useRef, useState } from "react";
import type { Told } from "../../src/contracts/topics.ts";
import type { RecordingView } from "../../src/research/recording/review-protocol.ts";
import type { Span } from "../../src/research/recording/story.ts";
import type { Words } from "../words.ts";
import { ask } from "./api.ts";

interface Props {
  words: Words;
  source: string;
  atMs: number;
}

const FRAME_MS = 100;
const RECENT_MS = 3000;

/** One request at a time, and always for the latest moment, so scrubbing builds no queue. */
function Picture({ words, source, atMs, camera }: Props & { camera: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [shown, setShown] = useState({ ms: -1, has: false });
  const isLoading = useRef(false);
  const ms = Math.floor(atMs / FRAME_MS) * FRAME_MS;
  useEffect(() => {
    if (isLoading.current || shown.ms === ms) return;
    isLoading.current = true;
    void fetch(`/review/${source}/picture?camera=${encodeURIComponent(camera)}&at=${ms}`)
      .then(async (response) =>
        response.status === 200 ? createImageBitmap(await response.blob()) : undefined,
      )
      .catch(() => undefined)
      .then((bitmap) => {
        if (bitmap && canvas.current) {
          Object.assign(canvas.current, { width: bitmap.width, height: bitmap.height });
          canvas.current.getContext("2d")?.drawImage(bitmap, 0, 0);
          bitmap.close();
        }
        isLoading.current = false;
        setShown({ ms, has: bitmap !== undefined });
      });
  }, [source, camera, ms, shown]);
  return (
    <figure>
      <canvas
        ref={canvas}
        role="img"
        aria-label={words("picture", { camera })}
        style={{ visibility: shown.has ? undefined : "hidden" }}
      />
      <figcaption className="quiet">{shown.has ? camera : `${camera}: ${words("noPicture")}`}</figcaption>
    </figure>
  );
}

export function Moment({ view: { story, cameras }, ...props }: Props & { view: RecordingView }) {
  const { words, source, atMs } = props;
  const asked = story.told.findLast(({ startMs }) => startMs <= atMs);
  const [told, setTold] = useState<Told[]>([]);
  useEffect(() => {
    const over = new AbortController();
    setTold([]);
    if (asked)
      ask<Told[]>(`${source}/told?at=${asked.startMs}&seq=${asked.seq}`, { signal: over.signal }).then(
        setTold,
        () => {},
      );
    return () => over.abort();
  }, [source, asked]);
  const during = (spans: Span[], afterMs = 0): string =>
    spans
      .filter(({ startMs, endMs }) => startMs <= atMs && atMs < endMs + afterMs)
      .map(({ text }) => text)
      .join(", ") || words("nothing");

  return (
    <section className="review-panel">
      <h2>{words("now")}</h2>
      {cameras.map((camera) => (
        <Picture key={camera} camera={camera} {...props} />
      ))}
      <dl className="review-facts">
        <dt>{words("lookingAt")}</dt>
        <dd>{during(story.gaze)}</dd>
        <dt>{words("running")}</dt>
        <dd>{during(story.runs)}</dd>
        <dt>{words("moments")}</dt>
        <dd>{during(story.moments, RECENT_MS)}</dd>
      </dl>
      <h3>{words("toldTitle")}</h3>
      {!asked && <p className="quiet">{words("notAsked")}</p>}
      {told.map(({ part, text }) => (
        <details key={part + text} open={part !== "history"}>
          <summary>{words(`part.${part}`)}</summary>
          <pre>{text}</pre>
        </details>
      ))}
    </section>
  );
}
