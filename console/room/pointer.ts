/** Long enough that passing over something is not looking at it. */
const DWELL_MS = 250;
/** A hand that moves less than this is at rest, and a press that moves less is not a drag. */
const STILL_PX = 6;
const SLACK_PX = { mouse: 12, touch: 20 };

export interface PointerHandlers {
  /** What is at a spot on the canvas. */
  pick(x: number, y: number, slackPx: number): string | null;
  hover(id: string | null): void;
  look(id: string | null): void;
  /** Takes the place of `look` for a tap. */
  tap?(id: string | null): void;
}

/**
 * Makes the pointer stand in for gaze. Resting on something, or tapping it, looks at it. Only a tap on
 * nothing looks away, so the gaze stays while the pointer crosses the room to the text box.
 */
export function watchPointer(canvas: HTMLElement, handlers: PointerHandlers, signal: AbortSignal): void {
  let resting: { from: PointerEvent; id: string | null } | undefined;
  let pressed: PointerEvent | undefined;
  let dwell: ReturnType<typeof setTimeout> | undefined;

  const near = (a: PointerEvent, b: PointerEvent): boolean =>
    Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) < STILL_PX;
  const under = ({ offsetX, offsetY, pointerType }: PointerEvent): string | null =>
    handlers.pick(offsetX, offsetY, pointerType === "touch" ? SLACK_PX.touch : SLACK_PX.mouse);

  function leave(): void {
    clearTimeout(dwell);
    resting = undefined;
    handlers.hover(null);
  }

  function move(event: PointerEvent): void {
    if (pressed && !near(pressed, event)) pressed = undefined;
    if (event.buttons !== 0) {
      if (!pressed) leave();
      return;
    }
    const id = under(event);
    if (resting?.id === id && near(resting.from, event)) return;
    resting = { from: event, id };
    handlers.hover(id);
    clearTimeout(dwell);
    if (id !== null) dwell = setTimeout(() => handlers.look(id), DWELL_MS);
  }

  function press(event: PointerEvent): void {
    clearTimeout(dwell);
    pressed = event.isPrimary && event.button === 0 ? event : undefined;
  }

  function release(event: PointerEvent): void {
    if (pressed && near(pressed, event)) (handlers.tap ?? handlers.look)(under(event));
    pressed = undefined;
  }

  canvas.addEventListener("pointermove", move, { signal });
  canvas.addEventListener("pointerdown", press, { signal });
  canvas.addEventListener("pointerup", release, { signal });
  canvas.addEventListener("pointerleave", leave, { signal });
  canvas.addEventListener("wheel", leave, { signal, passive: true });
  signal.addEventListener("abort", leave);
}
