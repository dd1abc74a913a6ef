import { useState } from "react";
import type { TrackerState } from "../../src/contracts/sight-topics.ts";
import type { ViewPoint } from "../../src/contracts/vision.ts";
import { useClient } from "../context.ts";
import { duration, type Words } from "../words.ts";
import { useCall } from "./use-call.tsx";

/** The next click in this camera's view is wanted by `take`. */
export interface Aim {
  camera: string;
  take(point: ViewPoint): void;
}

interface TrackerCardProps {
  state: TrackerState;
  aiming: boolean;
  aim(aim: Aim | undefined): void;
}

const HOUR_MS = 3_600_000;

function figuresOf(words: Words, { rateHz, loss, accuracy, clockOffsetMs }: TrackerState) {
  const degrees = (value: number): string => words("degrees", { value: value.toFixed(2) });
  // A device that counts from 1970 is decades from a session, which counts from its start.
  const offset = (ms: number): string =>
    Math.abs(ms) < 1000
      ? duration(words, ms)
      : Math.abs(ms) < HOUR_MS
        ? words("seconds", { value: (ms / 1000).toFixed(3) })
        : words("hours", { value: (ms / HOUR_MS).toFixed(1) });
  return Object.entries({
    rate: rateHz !== undefined && words("hertz", { value: Math.round(rateHz) }),
    loss: loss !== undefined && words("percent", { value: Math.round(100 * loss) }),
    accuracy: accuracy && degrees(accuracy.offsetDeg),
    precision: accuracy && degrees(accuracy.precisionDeg),
    offset: clockOffsetMs !== undefined && offset(clockOffsetMs),
  });
}

function whereabouts(words: Words, { located, doubt }: TrackerState): string {
  if (!located) return [words("trackerUnlocated"), doubt && words(`trackerDoubt.${doubt}`)].join(" ");
  const value = Math.ceil(100 * located.errorM);
  return words("trackerLocated", { via: words(`trackerVia.${located.via}`), value });
}

export function TrackerCard({ state, aiming, aim }: TrackerCardProps) {
  const { tracker, kind, status, reason, recording } = state;
  const { words } = useClient();
  const { ready, note, call } = useCall();
  const [correct, setCorrect] = useState(false);
  const usable = ready && status === "live";
  const action = recording === undefined ? "start" : "stop";
  const take = (point: ViewPoint) =>
    call("tracker_check", { tracker, point, correct }, () => words("trackerChecked"));

  return (
    <section className="card tracker" aria-label={words("tracker", { tracker })}>
      <h2>
        {words("tracker", { tracker })}
        <small>
          <i className="lamp" data-status={status} />
          {words(`link.${status}`)} · {words(`trackerKind.${kind}`)}
        </small>
      </h2>
      {reason && <p className="quiet">{reason}</p>}
      <dl>
        {figuresOf(words, state).map(([key, value]) => (
          <div key={key}>
            <dt>{words(`trackerFigure.${key}`)}</dt>
            <dd>{value || words("unmeasured")}</dd>
          </div>
        ))}
      </dl>
      {status === "live" && <p className="quiet">{whereabouts(words, state)}</p>}
      <div className="row">
        {kind === "glasses3" && (
          <button
            type="button"
            className="button"
            disabled={!usable}
            onClick={() => call("tracker_calibrate", { tracker }, () => words("trackerCalibrated"))}
          >
            {words("trackerCalibrate")}
          </button>
        )}
        <button
          type="button"
          className="button"
          aria-pressed={aiming}
          disabled={!usable && !aiming}
          onClick={() => aim(aiming ? undefined : { camera: tracker, take })}
        >
          {words("trackerCheck")}
        </button>
        {kind !== "recording" && (
          <button
            type="button"
            className="button"
            data-danger={action === "stop" || undefined}
            disabled={!usable}
            onClick={() =>
              call("tracker_record", { tracker, action }, () => words(`trackerRecorded.${action}`))
            }
          >
            {words(`trackerRecord.${action}`)}
          </button>
        )}
      </div>
      <label className="tick">
        <input
          type="checkbox"
          checked={correct}
          disabled={aiming}
          onChange={({ target }) => setCorrect(target.checked)}
        />
        {words("trackerCorrect")}
      </label>
      {aiming ? (
        <p className="outcome" role="alert">
          {words("trackerAim")}
        </p>
      ) : (
        note
      )}
    </section>
  );
}
