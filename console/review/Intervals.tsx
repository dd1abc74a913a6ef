import { X } from "lucide-react";
import { useState } from "react";
import { clockOf } from "../../src/research/recording/story.ts";
import { Steady } from "../Steady.tsx";
import type { CodingProps } from "./Coder.tsx";
import { useKeys } from "./use-keys.ts";
import type { Player } from "./use-player.ts";

export function Intervals({
  words,
  coding: { marks, scheme, change },
  player,
}: CodingProps & { player: Player }) {
  const [begun, setBegun] = useState<Record<string, number | undefined>>({});
  const codes = Object.entries(scheme.codes);
  const intervals = marks?.intervals ?? [];

  function press(code: string): void {
    const [fromMs, atMs] = [begun[code], Math.round(player.atMs)];
    setBegun({ ...begun, [code]: fromMs === undefined ? atMs : undefined });
    if (fromMs === undefined || fromMs === atMs) return;
    const added = { code, startMs: Math.min(fromMs, atMs), endMs: Math.max(fromMs, atMs) };
    change({ intervals: [...intervals, added].sort((a, b) => a.startMs - b.startMs) });
  }
  useKeys(Object.fromEntries(codes.slice(0, 9).map(([code], index) => [index + 1, () => press(code)])));
  if (codes.length === 0) return null;

  return (
    <>
      <p className="quiet">{words("codeHelp")}</p>
      <div className="row">
        {codes.map(([code, meaning], index) => (
          <Steady key={code} showing={begun[code]}>
            <button
              type="button"
              className="button"
              title={meaning}
              aria-pressed={begun[code] !== undefined}
              onClick={() => press(code)}
            >
              {index < 9 && <kbd>{index + 1}</kbd>}
              {code}{" "}
              {begun[code] !== undefined && words("since", { time: clockOf(begun[code]).slice(0, -2) })}
            </button>
          </Steady>
        ))}
      </div>
      <Steady showing={intervals.length}>
        <ul className="review-marks">
          {[...intervals.entries()].map(([place, interval]) => {
            const { code, startMs, endMs, note = "" } = interval;
            const time = clockOf(startMs).slice(0, -2);
            return (
              <li
                key={`${code} ${startMs} ${endMs} ${place - intervals.findIndex((one) => one.startMs === startMs)}`}
                className="row"
              >
                <button type="button" className="button" onClick={() => player.seek(startMs)}>
                  {time} {code}, {words("seconds", { value: ((endMs - startMs) / 1000).toFixed(1) })}
                </button>
                <input
                  aria-label={words("note", { code, time })}
                  maxLength={2000}
                  value={note}
                  onChange={({ target }) =>
                    change({ intervals: intervals.with(place, { ...interval, note: target.value }) })
                  }
                />
                <button
                  type="button"
                  className="icon-button"
                  aria-label={words("remove", { name: `${code} ${time}` })}
                  onClick={() => change({ intervals: intervals.toSpliced(place, 1) })}
                >
                  <X size={16} />
                </button>
              </li>
            );
          })}
        </ul>
      </Steady>
    </>
  );
}
