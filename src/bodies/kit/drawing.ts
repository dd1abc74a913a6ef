// What the pictures of the simulated workspaces share. They are SVG, so that neither a browser nor a GPU is needed.

import { clamp } from "../../math/numbers.ts";

export const VIEW = { width: 768, height: 576 };
/** Still legible once a small model has scaled the picture to 512 pixels. */
const LETTER = { height: 19, width: 11.4 };
const LINE = LETTER.height + 4;
const MOST_LETTERS = 24;

export const PARTNER_PAINT = { robot: "#2973d9", person: "#d9a07b" };

/** A task file's words are data, and XML has no way to write control characters. */
const escaped = (text: string): string =>
  text.replace(/[\p{C}]/gu, "").replace(/[<>&"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Gives a function that draws a name tag with its top at a point, or hung below earlier tags that are in the way. */
export function createTags(): (text: string, x: number, y: number, paper?: string) => string {
  const placed: { x: number; y: number; width: number }[] = [];
  return (whole, wishedX, wishedY, paper = "white") => {
    const letters = [...whole].slice(0, MOST_LETTERS);
    const width = letters.length * LETTER.width + 6;
    const x = clamp(wishedX, width / 2, VIEW.width - width / 2);
    let y = Math.min(wishedY, VIEW.height - LINE);
    for (const other of placed.toSorted((a, b) => a.y - b.y))
      if (Math.abs(other.x - x) < (other.width + width) / 2 && Math.abs(other.y - y) < LINE)
        y = other.y + LINE + 1;
    placed.push({ x, y, width });
    return `<path d="M${wishedX} ${wishedY}V${y}" stroke="black" stroke-width="2"/>
      <rect x="${x - width / 2}" y="${y}" width="${width}" height="${LINE}" rx="3" fill="${paper}" stroke="#666"/>
      <text x="${x}" y="${y + LETTER.height - 2}" fill="black">${escaped(letters.join(""))}</text>`;
  };
}

export const drawingOf = (parts: readonly string[]): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${VIEW.width}" height="${VIEW.height}" text-anchor="middle"
    font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="${LETTER.height}" font-weight="bold"
    stroke-linejoin="round"><rect width="100%" height="100%" fill="#5d6670"/>${parts.join("")}</svg>`;
