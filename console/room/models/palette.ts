import { Color } from "three";

export const OAK = "#d3a571";
export const WALNUT = "#96653f";
export const WHITE = "#fbf8f2";
export const CREAM = "#efe4d0";
export const STEEL = "#b9c1c6";
export const CHARCOAL = "#343b42";
export const SAGE = "#8faf9a";
export const LEAF = "#4f9660";
export const CLAY = "#d07f58";
export const MUSTARD = "#e8b44e";
export const DENIM = "#5f83a8";
export const WATER = "#9fdcf5";
export const LAMPLIGHT = "#ffe9a3";
export const TEAL = "#14a394";

/** Softer than the web's colours of the same names, and still unmistakable. */
const NAMED = new Map(
  Object.entries({
    red: "#e5392f",
    orange: "#f58a2e",
    yellow: "#f7cf36",
    green: "#43a85c",
    blue: "#2c6fe6",
    purple: "#8d5ac9",
    pink: "#f291b5",
    brown: WALNUT,
    black: "#2a2e33",
    white: WHITE,
    grey: "#959ca3",
    gray: "#959ca3",
    silver: STEEL,
    wooden: OAK,
    beige: CREAM,
  }),
);

function hashOf(text: string): number {
  return [...text].reduce((hash, character) => (hash * 31 + (character.codePointAt(0) ?? 0)) % 9973, 7);
}

/** A steady colour for a word that names none. */
export function colourFor(word: string): string {
  return `#${new Color(`hsl(${(hashOf(word) * 47) % 360}, 42%, 60%)`).getHexString()}`;
}

export function mix(colour: string, other: string, share: number): string {
  return `#${new Color(colour).lerp(new Color(other), share).getHexString()}`;
}

/** The paint for a world's word for a colour, whatever the word is: "red", "dark green", "#c80", "plaid". */
export function paintOf(name: string): string {
  const words = name.toLowerCase().split(/[\s-]+/);
  const word = words.at(-1) ?? "";
  const isCss = Object.hasOwn(Color.NAMES, word) || /^#([\da-f]{3}){1,2}$/.test(word);
  const paint = NAMED.get(word) ?? (isCss ? `#${new Color(word).getHexString()}` : colourFor(word));
  if (words.includes("dark")) return mix(paint, "#000", 0.6);
  return words.includes("light") ? mix(paint, "#fff", 0.35) : paint;
}
