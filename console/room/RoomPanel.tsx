import { Minus, Plus, Scan } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import type { Layout } from "../../src/contracts/scene.ts";
import { useClient, useOnline, useSession } from "../context.ts";
import type { Viewpoint } from "./camera.ts";
import { Choices, GazeNote, LookList } from "./LookList.tsx";
import { Markers } from "./Markers.tsx";
import { watchPointer } from "./pointer.ts";
import { type Stage, startStage } from "./stage.ts";

const TURN_RAD = Math.PI / 16;
const zoomIn = (view: Viewpoint): void => view.zoom(1.25);
const zoomOut = (view: Viewpoint): void => view.zoom(0.8);
const reset = (view: Viewpoint): void => view.reset();

const KEYS: Record<string, (view: Viewpoint) => void> = {
  ArrowLeft: (view) => view.turn(TURN_RAD, 0),
  ArrowRight: (view) => view.turn(-TURN_RAD, 0),
  ArrowUp: (view) => view.turn(0, TURN_RAD / 2),
  ArrowDown: (view) => view.turn(0, -TURN_RAD / 2),
  "+": zoomIn,
  "=": zoomIn,
  "-": zoomOut,
  "0": reset,
};

const BUTTONS = [
  ["zoomIn", Plus, zoomIn],
  ["zoomOut", Minus, zoomOut],
  ["resetView", Scan, reset],
] as const;

function Room({ layout }: { layout: Layout }) {
  const { words, session, look } = useClient();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [stage, setStage] = useState<Stage | "unavailable">();
  const [hovered, hover] = useState<string | null>(null);

  useEffect(() => {
    if (!canvas.current) return;
    const life = new AbortController();
    const started = startStage(canvas.current, layout, session, life.signal);
    if (started) watchPointer(canvas.current, { pick: started.pick, hover, look }, life.signal);
    setStage(started ?? "unavailable");
    return () => life.abort();
  }, [layout, session, look]);

  if (stage === "unavailable") {
    return (
      <>
        <div className="room-fallback">
          <p>{words("roomUnavailable")}</p>
          <Choices chosen={() => {}} hover={hover} />
        </div>
        <div className="room-bar">
          <GazeNote />
        </div>
      </>
    );
  }

  function steer(event: KeyboardEvent): void {
    const action = KEYS[event.key];
    if (!stage || stage === "unavailable" || !action || event.ctrlKey || event.metaKey || event.altKey)
      return;
    event.preventDefault();
    action(stage.viewpoint);
  }

  return (
    <>
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: it passes the arrow keys through a screen reader */}
      <canvas
        ref={canvas}
        role="application"
        aria-label={words("roomView")}
        tabIndex={0}
        data-pointing={hovered !== null}
        onKeyDown={steer}
      />
      {stage && <Markers stage={stage} hovered={hovered} />}
      <div className="view-buttons">
        {BUTTONS.map(([key, Icon, action]) => (
          <button
            key={key}
            type="button"
            className="icon-button"
            aria-label={words(key)}
            title={words(key)}
            onClick={() => stage && action(stage.viewpoint)}
          >
            <Icon size={16} />
          </button>
        ))}
      </div>
      <div className="room-bar">
        <GazeNote />
        <LookList hover={hover} />
      </div>
    </>
  );
}

export function RoomPanel() {
  const { words } = useClient();
  const layout = useSession((view) => view.layout);
  const halted = useSession((view) => view.halted);
  const online = useOnline();
  return (
    <section className="room" aria-label={words("room")} data-halted={halted} data-online={online}>
      {layout ? <Room layout={layout} /> : online && <p className="room-empty">{words("roomWaiting")}</p>}
    </section>
  );
}
