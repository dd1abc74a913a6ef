import { type KeyboardEvent, type PointerEvent, useEffect, useState, useSyncExternalStore } from "react";
import { useStore } from "../context.ts";
import { connect } from "../socket.ts";
import { EMPTY_VIEW, fold, type SessionView } from "../state/fold.ts";
import { createStore, type Store } from "../state/store.ts";
import { capitalised, type Words } from "../words.ts";
import {
  type Corner,
  type Corners,
  isQuadrangle,
  loadCorners,
  saveCorners,
  transformOf,
  USUAL_CORNERS,
} from "./corners.ts";
import { Drawing } from "./Drawing.tsx";

/** Two opposite corners of the workspace, in the world's metres: the far left and the near right. */
type Area = [x0: number, y0: number, x1: number, y1: number];

const NUDGES: Record<string, Corner> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The projector only watches. A stale mark would mislead, so it goes dark when the link is lost. */
export function watchSession(): Store<SessionView> {
  const session = createStore(EMPTY_VIEW);
  connect({
    message(message) {
      if (message.type === "welcome") session.set(message.events.reduce(fold, EMPTY_VIEW));
      if (message.type === "event") session.set(fold(session.get(), message.event));
    },
    audio() {},
    lost: () => session.set({ ...session.get(), overlay: undefined }),
  });
  return session;
}

function areaOf(board: SessionView["board"]): Area | undefined {
  const given = new URLSearchParams(location.search).get("area")?.split(",").map(Number);
  if (given?.length === 4 && given.every(Number.isFinite) && given[0] !== given[2] && given[1] !== given[3])
    return given as Area;
  return board && [0, 0, board.widthM, board.depthM];
}

function onResize(listener: () => void): () => void {
  addEventListener("resize", listener);
  return () => removeEventListener("resize", listener);
}

function Handles({
  words,
  area,
  corners,
  onMove,
}: {
  words: Words;
  area: Area;
  corners: Corners;
  onMove(corners: Corners): void;
}) {
  return corners.map(([x, y], index) => {
    const moveTo = (corner: Corner): void => onMove(corners.with(index, corner) as Corners);
    function onKeyDown({ key, shiftKey }: KeyboardEvent): void {
      const [dx = 0, dy = 0] = NUDGES[key]?.map((way) => way * (shiftKey ? 10 : 1)) ?? [];
      moveTo([x + dx / innerWidth, y + dy / innerHeight]);
    }
    function onPointerMove({ currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
      if (currentTarget.hasPointerCapture(pointerId)) moveTo([clientX / innerWidth, clientY / innerHeight]);
    }
    const number = index + 1;
    const name = words("overlayCorner", {
      number,
      x: area[index % 3 === 0 ? 0 : 2],
      y: area[index < 2 ? 1 : 3],
    });
    return (
      <button
        key={number}
        type="button"
        className="corner"
        style={{ left: `${100 * x}%`, top: `${100 * y}%` }}
        title={name}
        aria-label={name}
        onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
        {...{ onPointerMove, onKeyDown }}
      >
        {number}
      </button>
    );
  });
}

/** The page for a projector over the workspace. It is black wherever it has nothing to show. */
export function Projector({ words, session }: { words: Words; session: Store<SessionView> }) {
  const { board, overlay } = useStore(session, (view) => view);
  const [corners, setCorners] = useState(() => loadCorners() ?? USUAL_CORNERS);
  const [isCalibrating, setCalibrating] = useState(() => !loadCorners());
  const width = useSyncExternalStore(onResize, () => innerWidth);
  const height = useSyncExternalStore(onResize, () => innerHeight);
  useEffect(() => {
    const onKey = ({ key }: { key: string }): void =>
      void (key.toLowerCase() === "c" && setCalibrating(true));
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const area = areaOf(board);
  if (!area)
    return (
      <main className="projector">
        <p className="projector-help">{words("overlayNoArea")}</p>
      </main>
    );
  const [x0, y0, x1, y1] = area;
  const isUsable = isQuadrangle(corners);
  function finish(): void {
    saveCorners(corners);
    setCalibrating(false);
  }

  return (
    <main className="projector">
      {isUsable && (
        <div
          className="projected"
          data-calibrating={isCalibrating}
          style={{ transform: transformOf(corners, width, height) }}
        >
          <svg viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label={words("overlay")}>
            <g transform={`scale(${1 / (x1 - x0)} ${1 / (y1 - y0)}) translate(${-x0} ${-y0})`}>
              <Drawing marks={overlay?.marks ?? []} widthM={Math.abs(x1 - x0)} />
            </g>
          </svg>
          {(["robot", "human"] as const).map((role) => (
            <p key={role} data-role={role}>
              {overlay?.[role] &&
                `${words(role === "robot" ? "robot" : "you")}: ${capitalised(overlay[role].text)}`}
            </p>
          ))}
        </div>
      )}
      {isCalibrating && (
        <>
          <div className="projector-help">
            <p>{words(isUsable ? "overlayHelp" : "overlayCrossed")}</p>
            <button type="button" className="button" onClick={() => setCorners(USUAL_CORNERS)}>
              {words("overlayReset")}
            </button>
            <button type="button" className="button" data-main disabled={!isUsable} onClick={finish}>
              {words("overlayDone")}
            </button>
          </div>
          <Handles {...{ words, area, corners }} onMove={setCorners} />
        </>
      )}
    </main>
  );
}
