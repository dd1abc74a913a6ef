/** Where the workspace's corners fall in the projector's picture, as shares of it, clockwise from the far left. */
export type Corners = [Corner, Corner, Corner, Corner];
export type Corner = [x: number, y: number];

export const USUAL_CORNERS: Corners = [
  [0.1, 0.1],
  [0.9, 0.1],
  [0.9, 0.9],
  [0.1, 0.9],
];

const KEY = "rapport.overlay";
const VERSION = 1;

/** Whether they go round one way or the other, as through a mirror, with no crossing and no dent. */
export function isQuadrangle(corners: Corners): boolean {
  const turns = corners.map(([x, y], index) => {
    const [[ax, ay], [bx, by]] = [corners[(index + 1) % 4] as Corner, corners[(index + 2) % 4] as Corner];
    return (ax - x) * (by - ay) - (ay - y) * (bx - ax);
  });
  return turns.every((turn) => turn > 1e-4) || turns.every((turn) => turn < -1e-4);
}

/** The rows of the perspective map that takes the unit square to the corners. */
export function homographyOf([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Corners): number[][] {
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / area;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / area;
  return [
    [x1 * (1 + g) - x0, x3 * (1 + h) - x0, x0],
    [y1 * (1 + g) - y0, y3 * (1 + h) - y0, y0],
    [g, h, 1],
  ];
}

/** The CSS transform that lays an element as large as the picture onto the corners. */
export function transformOf(corners: Corners, width: number, height: number): string {
  const rows = homographyOf(corners.map(([x, y]) => [x * width, y * height]) as Corners);
  const column = (index: number, scale: number): number[] => {
    const [x = 0, y = 0, w = 0] = rows.map((row) => (row[index] ?? 0) / scale);
    return [x, y, 0, w];
  };
  return `matrix3d(${[...column(0, width), ...column(1, height), 0, 0, 1, 0, ...column(2, 1)].join()})`;
}

/** The calibration belongs to one projector, so it is kept by the browser that drives it. */
export function loadCorners(): Corners | undefined {
  try {
    const { version, corners } = JSON.parse(localStorage.getItem(KEY) ?? "");
    return version === VERSION && corners.length === 4 && isQuadrangle(corners) ? corners : undefined;
  } catch {
    return undefined;
  }
}

export function saveCorners(corners: Corners): void {
  localStorage.setItem(KEY, JSON.stringify({ version: VERSION, corners }));
}
