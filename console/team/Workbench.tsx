import { useEffect, useRef, useState } from "react";
import { alarmLevelOf, DISTURBANCES, isAlarm } from "../../src/contracts/arm.ts";
import { Answers } from "../chat/Answers.tsx";
import { useClient, useSession } from "../context.ts";
import { restMs, SLOW_FRAME_MS } from "../room/pace.ts";
import { createPainter } from "../room/painter.ts";
import type { SessionView } from "../state/fold.ts";
import type { Store } from "../state/store.ts";
import { createBenchScene } from "./bench-scene.ts";

/** Draws whenever something has changed, until the signal aborts. Gives whether the browser can. */
function startDrawing(canvas: HTMLCanvasElement, session: Store<SessionView>, signal: AbortSignal): boolean {
  const painter = createPainter(canvas);
  if (!painter) return false;
  const bench = createBenchScene();
  let drawn: unknown[] = [];
  let isDrawing = false;

  const draw = async (): Promise<void> => {
    const view = session.get();
    const { clientWidth: width, clientHeight: height } = canvas;
    const shown = [view.workbench, view.chunk, width, height];
    if (isDrawing || signal.aborted || view.board?.kind !== "table" || width * height === 0) return;
    if (shown.every((part, at) => part === drawn[at])) return;
    [drawn, isDrawing] = [shown, true];
    painter.resize(width, height, 1);
    bench.show(view, view.board, width / height);
    const costMs = await painter.paint(bench.scene, bench.camera);
    const rest = restMs(
      painter.emulated ? Math.max(costMs, SLOW_FRAME_MS) : costMs,
      view.status === "thinking",
    );
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(resolve), rest));
    isDrawing = false;
    void draw();
  };

  const sizes = new ResizeObserver(() => void draw());
  const unsubscribe = session.subscribe(() => void draw());
  sizes.observe(canvas);
  signal.addEventListener("abort", () => {
    unsubscribe();
    sizes.disconnect();
    bench.dispose();
    painter.dispose();
  });
  return true;
}

function Doubt() {
  const { words } = useClient();
  const question = useSession((view) => view.question);
  const uncertainty = useSession(({ chunk }) => chunk?.uncertainty);
  if (question)
    return (
      <div role="alert" style={{ display: "contents" }}>
        <Answers keys={["armGoOn", "armLeave"]} className="doubt" />
      </div>
    );
  if (!uncertainty) return null;
  const { by, value } = uncertainty;
  const threshold = alarmLevelOf(uncertainty);
  return (
    <small className="doubt" data-unsure={isAlarm({ uncertainty })}>
      {words(`uncertainty.${by}`, { value: value.toFixed(2) })}
      {threshold !== undefined && `, ${words("uncertaintyLimit", { value: threshold.toFixed(2) })}`}
    </small>
  );
}

/** The arms as MuJoCo has them, their uncertainty, and the ways to disturb them. */
export function Workbench() {
  const { words, send, session } = useClient();
  const next = useSession(({ workbench }) => workbench?.nextDisturbance);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [canDraw, setCanDraw] = useState(true);
  useEffect(() => {
    const over = new AbortController();
    if (canvas.current) setCanDraw(startDrawing(canvas.current, session, over.signal));
    return () => over.abort();
  }, [session]);

  return (
    <div>
      <div className="workbench">
        {canDraw ? (
          <canvas ref={canvas} role="img" aria-label={words("workbenchView")} />
        ) : (
          <p className="quiet">{words("workbenchNoWebgl")}</p>
        )}
        <Doubt />
      </div>
      <div className="row board-hint">
        <p className="quiet">{words("disturbNext")}</p>
        {DISTURBANCES.map((kind) => (
          <button
            key={kind}
            type="button"
            className="button"
            aria-pressed={kind === next}
            onClick={() => send({ type: "play", move: { disturb: kind === next ? null : kind } })}
          >
            {words(`disturb.${kind}`)}
          </button>
        ))}
      </div>
    </div>
  );
}
