import type { Briefing, ToolSpec } from "../../contracts/language-model.ts";
import { InputError } from "../../core/errors.ts";
import { type ChatLine, openingOf } from "./prompt.ts";

/** The tools of a briefing, as far as a context has room for them. */
export interface Fitted {
  opening: ChatLine[];
  /** Those that the opening has no room for. */
  rest: ToolSpec[];
}

/** First the tools' examples and notes go, and then the last of the tools that have no examples, such as a server's. */
export function fit(briefing: Briefing, isShortEnough: (opening: ChatLine[]) => boolean): Fitted {
  const whole = openingOf(briefing);
  if (isShortEnough(whole)) return { opening: whole, rest: [] };
  const spare = briefing.tools.filter(
    ({ example, name }) => !example && !JSON.stringify(briefing.lesson).includes(`${name}(`),
  );
  for (let kept = spare.length; kept >= 0; kept = kept > 0 ? Math.floor(0.8 * kept) : -1) {
    const rest = spare.slice(kept);
    const opening = openingOf(
      { ...briefing, tools: briefing.tools.filter((tool) => !rest.includes(tool)) },
      true,
    );
    if (isShortEnough(opening)) return { opening, rest };
  }
  throw new InputError(
    "The tools and the persona are too much for the embedded model. Turn some off with tools.off, or use a model server.",
  );
}
