// Apart from display.ts, since the console may not load zod: it tries eval, which the page's policy forbids.

/** A drawing is a JPEG of this side, of at most this many characters of base64. */
export const DRAWING = { side: 384, mostCharacters: 60_000 };
