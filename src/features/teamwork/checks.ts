import type { Words } from "../../contracts/language.ts";
import { UNCONFIRMED } from "../../core/runner.ts";
import type { Call, Scope, ToolScope } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { trimmed, wordList, wordsOf } from "../../language/text.ts";
import type { Job } from "./job.ts";
import type { TeamWords } from "./wording.ts";

/** A safety check, such as that of a medicine's label, is passed by a plain yes to it and by nothing else. */
export interface Checks {
  /** The calls for words that deny the check under way. */
  recognise(text: string): Call[] | undefined;
  /** Asks about this very thing. Without a yes the check has failed, and the run is over. */
  confirm(job: Job, object: string, scope: ToolScope): Promise<void>;
  start(scope: Scope): void;
}

const verdict = (ok: boolean): Call => ({ tool: "step_done", args: { ok } });

export function createChecks(current: () => Job | undefined, setup: TeamWords & { words(): Words }): Checks {
  const { words, phrases, references } = setup;
  const isQuestion = (text: string): boolean => text.trimEnd().endsWith("?");

  return {
    recognise(text) {
      const said = wordsOf(text);
      const object = current()?.checking;
      // "Not the aspirin, the naproxen" changes the order, and "the aspirin is not right" is about another check.
      const others = references.mentioned(text).filter((id) => id !== object);
      const isDenial = others.length === 0 && wordList(words().negation).within(said);
      return object !== undefined && isDenial && !isQuestion(text) ? [verdict(false)] : undefined;
    },

    async confirm(job, object, scope) {
      try {
        await scope.confirm(phrase(phrases, "checkPassed", { object: references.name(object) }));
      } catch (error) {
        if (scope.signal.reason === UNCONFIRMED) job.answer(false, object);
        throw error;
      }
    },

    start({ timeline, signal, call }) {
      /** The turn that came while a check was awaited, and what that check was of. */
      let reply: { turnId: string; object: string } | undefined;
      timeline.on(
        "turn.committed",
        ({ data }) => {
          const object = current()?.isCheckAsked ? current()?.checking : undefined;
          reply = object === undefined ? undefined : { turnId: data.id, object };
        },
        signal,
      );
      timeline.on(
        "turn.finished",
        ({ data: { turnId, text, via, ran } }) => {
          const said = wordsOf(text);
          const noise = wordList(words().backchannel, words().leadIn, words().tail);
          const isAside = isQuestion(text) || trimmed(said, noise, noise)[0] === said.length;
          const isUnanswered = reply?.turnId === turnId && reply.object === current()?.checking;
          if (!isUnanswered || via === "reflex" || ran.length > 0) return;
          const mayBeYes = wordList(words().affirmation).within(said);
          if (mayBeYes) call("step_done", { ok: true });
          else if (!isAside) current()?.answer(false);
        },
        signal,
      );
    },
  };
}
