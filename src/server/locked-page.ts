import { html, raw } from "hono/html";
import type { PhraseTable } from "../language/phrases.ts";

const STYLE =
  ":root{color-scheme:light dark}body{font:1.1rem/1.5 system-ui,sans-serif;max-width:36rem;margin:18vh auto;padding:0 1.5rem}";

/** It is one file, since whoever sees it is served no other. */
export const LOCKED_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

/** What a browser is shown that has no token, or only the participant's. */
export function lockedPage(phrases: PhraseTable, isParticipant: boolean): string {
  const title = phrases["locked.title"];
  return `${html`<!doctype html>
<html lang="${phrases.language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${raw(STYLE)}</style>
<main><h1>${title}</h1><p>${phrases[isParticipant ? "locked.participant" : "locked.where"]}</p></main>
</html>`}`;
}
