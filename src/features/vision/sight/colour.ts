import type { Colour, Mask, Picture } from "../../../contracts/vision.ts";
import { hueOf } from "../../../math/colour.ts";
import { clamp } from "../../../math/numbers.ts";
import { cellCentre, pixelAt, type Rgb } from "../../../world/masks.ts";

/** Each colour and the hue, in degrees, at which it ends. */
const HUES: [Colour, number][] = [
  ["red", 14],
  ["orange", 42],
  ["yellow", 68],
  ["green", 170],
  ["blue", 255],
  ["purple", 300],
  ["pink", 340],
];
/**
 * Shadows and highlights make black, grey and white of any object, so a hue's vote counts for more. From `vividAt`, a
 * chroma out of 255, it grows further, since thin bright leaves are what is seen and not the dark between them.
 */
const HUE_VOTE = { least: 1.5, most: 4, vividAt: 50 };
/** A lamp makes these vivid on a white thing. */
const LAMPLIT: readonly Colour[] = ["orange", "yellow", "brown"];
const NEUTRALS: readonly Colour[] = ["black", "grey", "white"];

/** The basic colour term for a pixel. */
export function nameColour([red, green, blue]: Rgb): Colour {
  const top = Math.max(red, green, blue);
  const chroma = top - Math.min(red, green, blue);
  const [value, saturation] = [top / 255, chroma / (top || 1)];
  const hue = hueOf(red, green, blue);
  const named = HUES.find(([, end]) => hue < end)?.[0] ?? "red";
  // Lamps tint white things orange and yellow, so those hues need more saturation to count.
  const isWarm = named === "orange" || named === "yellow";
  if (chroma < 24 || saturation < (isWarm ? 0.3 : 0.18)) {
    return value < 0.25 ? "black" : value < 0.68 ? "grey" : "white";
  }
  if (named === "orange" && (value < 0.72 || saturation < 0.55)) return "brown";
  if (named === "yellow" && value < 0.55) return hue < 55 ? "brown" : "green";
  if (named === "red" && saturation < 0.5) return value > 0.7 ? "pink" : "brown";
  if (named === "pink" && value < 0.55) return "purple";
  return named;
}

/** The colour that covers most of an object. */
export function colourOf(picture: Picture, mask: Mask): Colour {
  const votes = new Map<Colour, number>();
  for (const [cell, chance] of mask.cells.entries()) {
    const pixel = pixelAt(picture, ...cellCentre(mask, cell));
    const colour = nameColour(pixel);
    const vividness = LAMPLIT.includes(colour)
      ? 0
      : ((Math.max(...pixel) - Math.min(...pixel)) / HUE_VOTE.vividAt) ** 2;
    const vote = NEUTRALS.includes(colour) ? 1 : clamp(vividness, HUE_VOTE.least, HUE_VOTE.most);
    votes.set(colour, (votes.get(colour) ?? 0) + chance ** 2 * vote);
  }
  return [...votes].sort((a, b) => b[1] - a[1])[0]?.[0] ?? "grey";
}
