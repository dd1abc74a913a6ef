import type { TrackedObject, TrackedView } from "../contracts/sight-topics.ts";
import type { Mask, PixelBox, ViewPoint } from "../contracts/vision.ts";

/*
 * Pictures have sockets of their own, so that they never hold up sound or a halt. On both, the next picture is
 * sent only when the receiver asks for it with a text frame.
 *
 * /webcam carries one camera from a page. Each binary frame is a parcel of a WebcamNote and a JPEG. The server
 * answers each with a WebcamReply.
 *
 * /view?camera=NAME carries one camera to a page. Each binary frame is a parcel of a ViewNote and a JPEG, which
 * is empty when only the objects have changed.
 */

export const WEBCAM = { longestSide: 640, leastGapMs: 100, mostBytes: 500_000 };

/** Both times are on the page's own clock. */
export interface WebcamNote {
  capturedMs: number;
  sentMs: number;
}

export type WebcamReply = { camera: string } | { problem: string };

/** A grid laid over `box`, as the lengths of its runs of cells, row by row: outside, inside, outside and so on. */
export interface PackedMask {
  box: PixelBox;
  columns: number;
  rows: number;
  runs: number[];
}

export interface ShownObject extends Pick<TrackedObject, "id" | "label" | "name" | "colour" | "box"> {
  mask: PackedMask;
}

export interface ShownView extends Pick<TrackedView, "width" | "height"> {
  objects: ShownObject[];
}

export interface ViewNote {
  /** Where the wearer looked as the picture was taken. */
  gaze?: ViewPoint;
  /** Present when they have changed. */
  tracked?: ShownView;
}

const MOST_CELLS = 96;

export function packMask(mask: Mask): PackedMask {
  const [columns, rows] = [Math.min(mask.columns, MOST_CELLS), Math.min(mask.rows, MOST_CELLS)];
  const runs: number[] = [];
  let length = 0;
  for (let index = 0; index < columns * rows; index++, length++) {
    const column = Math.floor((((index % columns) + 0.5) * mask.columns) / columns);
    const row = Math.floor(((Math.floor(index / columns) + 0.5) * mask.rows) / rows);
    const inside = (mask.cells[row * mask.columns + column] ?? 0) >= 0.5;
    if (inside === (runs.length % 2 === 1)) continue;
    runs.push(length);
    length = 0;
  }
  return { box: mask.box, columns, rows, runs: [...runs, length] };
}

/** A 1 for each cell inside the object. */
export function unpackMask({ columns, rows, runs }: PackedMask): Uint8Array {
  const cells = new Uint8Array(columns * rows);
  let start = 0;
  for (const [index, length] of runs.entries()) {
    cells.fill(index % 2, start, start + length);
    start += length;
  }
  return cells;
}

/** A line of JSON, and then the picture's bytes. */
export function wrapParcel(note: WebcamNote | ViewNote, jpeg: Uint8Array): Uint8Array<ArrayBuffer> {
  const line = new TextEncoder().encode(`${JSON.stringify(note)}\n`);
  const parcel = new Uint8Array(line.length + jpeg.length);
  parcel.set(line);
  parcel.set(jpeg, line.length);
  return parcel;
}

/** Throws if the note is not JSON. */
export function openParcel<B extends ArrayBufferLike>(
  parcel: Uint8Array<B>,
): { note: unknown; jpeg: Uint8Array<B> } {
  const end = parcel.indexOf(10) + 1;
  return { note: JSON.parse(new TextDecoder().decode(parcel.subarray(0, end))), jpeg: parcel.subarray(end) };
}
