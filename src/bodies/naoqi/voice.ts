import type { OwnVoice } from "../../contracts/body.ts";
import { perform, type Robot } from "./robot.ts";
import { absent } from "./survey.ts";

const SPEECH = "ALTextToSpeech";
const LONGEST_MS = 120_000;

/**
 * The words alone. NAOqi's speech services obey \tags\, ^commands(), $events and escape characters, with which
 * text could play a file or start a behaviour. What is left after one pass has nothing to build a new tag from.
 */
export function withoutTags(text: string): string {
  return text
    .replace(/\\+\w+=[^\\]*\\+|\\+rst\\+|\^\w+\s*\([^()]*\)/gi, " ")
    .replace(/[\\^\p{Cc}]|\$(?!\d)/gu, " ")
    .replace(/ +/g, " ")
    .trim();
}

export async function ownVoiceOf(robot: Robot): Promise<OwnVoice> {
  const installed = ((await robot.session.call(SPEECH, "getAvailableLanguages").catch(absent)) ??
    []) as string[];
  // NAOqi calls languages by their English names.
  const names = new Intl.DisplayNames("en", { type: "language" });
  const missed = new Set<string>();

  return async (text, code, signal) => {
    const { session } = robot;
    const words = withoutTags(text);
    // With no link there is no voice, and the loss is reported elsewhere.
    if (words === "" || session.closed.aborted) return;
    const language = names.of(code.replace(/-.*/, "")) ?? code;
    const isInstalled = installed.includes(language);
    if (!isInstalled && !missed.has(language)) {
      missed.add(language);
      robot.notify(`The robot has no ${language} voice. Install one, or set \`voice: streamed\`.`);
    }
    const args = isInstalled ? [words, language] : [words];
    const say = () => session.call(SPEECH, "say", args, { withinMs: LONGEST_MS });
    await perform(robot.clock, signal, say, () => session.call(SPEECH, "stopAll")).catch((error) => {
      if (!signal.aborted && !session.closed.aborted) throw error;
    });
  };
}
