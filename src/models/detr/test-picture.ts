import sharp from "sharp";
import type { PixelBox } from "../../contracts/vision.ts";

export const CLOCK_BOX: PixelBox = [74, 94, 212, 212];
export const LIGHT_BOX: PixelBox = [440, 70, 90, 240];

/** A drawing, as a PNG file, of a clock and a traffic light, which a detector trained on photos recognises. */
export function drawStreet(): Promise<Buffer> {
  const marks = Array.from(
    { length: 60 },
    (_, i) =>
      `<path d="M0 -92v${i % 5 ? 5 : 18}" stroke-width="${i % 5 ? 1 : 5}" transform="rotate(${6 * i})"/>`,
  );
  const lamps = ["#f22", "#fb0", "#1c5"].map(
    (fill, i) =>
      `<circle cx="485" cy="${115 + 75 * i}" r="26" fill="${fill}" stroke="#444" stroke-width="5"/>`,
  );
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480">
    <rect width="640" height="480" fill="#9bc4e8"/>
    <rect x="30" y="40" width="300" height="440" fill="#a5705a"/>
    <g transform="translate(180 200)" stroke="#111">
      <circle r="102" fill="#fafafa" stroke-width="8"/>${marks.join("")}
      <path d="M-42 -30L0 0L62 -40" fill="none" stroke-width="6"/>
    </g>
    <rect x="478" y="300" width="14" height="180" fill="#555"/>
    <rect x="440" y="70" width="90" height="240" rx="12" fill="#181818"/>${lamps.join("")}
  </svg>`;
  return sharp(Buffer.from(drawing)).png().toBuffer();
}
