import { type PointerEvent, useEffect, useRef } from "react";
import { DRAWING } from "../../src/contracts/drawing.ts";
import type { Words } from "../words.ts";

function wipe(canvas: HTMLCanvasElement | null): void {
  const pen = canvas?.getContext("2d");
  if (!pen) return;
  Object.assign(pen, { fillStyle: "#fff", strokeStyle: "#111", lineWidth: 7, lineCap: "round" });
  pen.fillRect(0, 0, DRAWING.side, DRAWING.side);
}

/** It gives its picture each time that the pen is lifted. */
export function Canvas({ words, onPicture }: { words: Words; onPicture(url: string): void }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const last = useRef<[number, number]>(undefined);
  useEffect(() => wipe(canvas.current), []);

  function give(): void {
    const pictures = [0.6, 0.1].map((quality) => canvas.current?.toDataURL("image/jpeg", quality) ?? "");
    const fitting = pictures.find(({ length }) => length <= DRAWING.mostCharacters);
    if (fitting) onPicture(fitting);
  }

  function draw({ currentTarget, clientX, clientY, type, pointerId }: PointerEvent<HTMLCanvasElement>): void {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    const at: [number, number] = [
      ((clientX - left) * DRAWING.side) / width,
      ((clientY - top) * DRAWING.side) / width,
    ];
    if (type === "pointerdown") currentTarget.setPointerCapture(pointerId);
    else if (!last.current) return;
    const pen = currentTarget.getContext("2d");
    pen?.beginPath();
    pen?.moveTo(...(last.current ?? at));
    pen?.lineTo(...at);
    pen?.stroke();
    last.current = type === "pointerup" ? undefined : at;
    if (type === "pointerup") give();
  }

  return (
    <>
      <canvas
        ref={canvas}
        width={DRAWING.side}
        height={DRAWING.side}
        aria-label={words("display.canvas")}
        onPointerDown={draw}
        onPointerMove={draw}
        onPointerUp={draw}
      />
      <button
        type="button"
        className="display-clear"
        onClick={() => {
          wipe(canvas.current);
          give();
        }}
      >
        {words("display.clear")}
      </button>
    </>
  );
}
