import { type PointerEvent, useMemo, useRef } from "react";
import { clamp } from "../../src/math/numbers.ts";
import { clockOf, rowsOf, type Span } from "../../src/research/recording/story.ts";
import type { Words } from "../words.ts";

interface Props {
  words: Words;
  lanes: Record<string, readonly Span[]>;
  atMs: number;
  /** How much time is on show. It turns like a page when the playhead leaves it. */
  shownMs: number;
  seek(ms: number): void;
}

const TICKS = [0, 1, 2, 3, 4];

/** For the eye and the pointer. The slider and the transcript give the same to a keyboard and a screen reader. */
export function Lanes({ words, lanes, atMs, shownMs, seek }: Props) {
  const fromMs = Math.floor(atMs / shownMs) * shownMs;
  const area = useRef<HTMLDivElement>(null);
  const drawn = useMemo(() => {
    const percent = (ms: number): number => clamp((100 * (ms - fromMs)) / shownMs, 0, 100);
    return Object.entries(lanes).map(([name, spans]) => {
      const rows = rowsOf(spans.filter((span) => span.endMs >= fromMs && span.startMs < fromMs + shownMs));
      const placed = rows.flatMap((row, top) => row.map((span) => ({ ...span, top })));
      return (
        <div
          key={name}
          className="review-lane"
          data-lane={name}
          style={{ height: 26 * Math.max(1, rows.length) + 4 }}
        >
          <b>{words(name)}</b>
          {[...placed.entries()].map(([key, { text, top, ...span }]) => (
            <span
              key={key}
              title={text}
              style={{
                top: 26 * top + 3,
                left: `${percent(span.startMs)}%`,
                width: `${percent(span.endMs) - percent(span.startMs)}%`,
              }}
            >
              {text}
            </span>
          ))}
        </div>
      );
    });
  }, [lanes, fromMs, shownMs, words]);

  function scrub({ buttons, clientX }: PointerEvent): void {
    const { left = 0, width = 1 } = area.current?.getBoundingClientRect() ?? {};
    if (buttons === 1) seek(fromMs + shownMs * clamp((clientX - left) / width, 0, 0.999));
  }

  return (
    <div
      className="review-lanes"
      role="img"
      aria-label={words("timeline")}
      ref={area}
      onPointerDown={scrub}
      onPointerMove={scrub}
    >
      <div className="review-ticks">
        {TICKS.map((tick) => (
          <small key={tick}>
            {clockOf(fromMs + (tick * shownMs) / TICKS.length).replace(/^0:|\.\d+$/g, "")}
          </small>
        ))}
      </div>
      {drawn}
      <i style={{ left: `${(100 * (atMs - fromMs)) / shownMs}%` }} />
    </div>
  );
}
