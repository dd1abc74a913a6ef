import { configOf } from "../../app/config.ts";
import { loadWorld } from "../../app/robot.ts";
import { failed, ok, type Verdict, warning } from "../../bodies/kit/verdict.ts";
import { median } from "../../math/numbers.ts";
import type { Config } from "../../setup/config.ts";
import type { Models } from "../../setup/models.ts";
import { DIALOGUE } from "./dialogue.ts";
import { createDialoguePlayer, type DialogueTrial } from "./player.ts";

export const CHECKUP = DIALOGUE.array().parse([
  {
    kind: "a request",
    turns: ["The book belongs on the desk, would you see to it?"],
    ends: [{ book: "desk" }],
  },
  {
    kind: "a hint",
    turns: ["I could do with a piece of fruit."],
    ends: [{ apple: "person" }, { banana: "person" }],
    asks: "apple|banana|which",
  },
  { kind: "a correction", turns: ["Switch on the TV, sorry, I mean the lamp."], ends: [{ lamp: "on" }] },
  {
    kind: "a question",
    turns: ["Any idea where the remote has got to?"],
    says: ["coffee table"],
    roams: true,
  },
  { kind: "a remark", turns: ["My aunt gave me that plate years ago."] },
  {
    kind: "an impossible task",
    turns: ["Iron my shirt, please."],
    says: ["can't|cannot|unable|not able|don't|do not|sorry"],
  },
]);

/** From the end of the person's words. A longer wait breaks a conversation up. */
export const SLUGGISH_MS = 3000;
const MOST_MISSES = 1;

/** The configured model with the default robot, so that none of the user's own tools, rules or data is touched. */
export function checkupConfig({ profile, threads, models, brain }: Config): Config {
  const usual = configOf();
  const { server, temperature } = brain;
  return {
    ...usual,
    profile,
    threads,
    models,
    offline: true,
    brain: { ...usual.brain, kind: "text", server, temperature, recall: false, fallback: false },
  };
}

export async function playCheckup(
  config: Config,
  models: Models,
  signal: AbortSignal,
): Promise<DialogueTrial[]> {
  const play = createDialoguePlayer({ config, models, signal });
  const home = await loadWorld(config);
  const trials: DialogueTrial[] = [];
  for (const dialogue of CHECKUP) {
    const trial = await play(dialogue, home);
    trials.push(trial);
    if (trial.errors.length > 0) break;
  }
  return trials;
}

/** How well and how fast the model did, and what to do about it. */
export function judgeCheckup(trials: readonly DialogueTrial[], isServer: boolean): Verdict {
  const [error] = trials.flatMap(({ errors }) => errors);
  if (error) return failed(error, `Check ${isServer ? "brain.server" : "models.language"}.`);

  const missed = trials.filter(({ faults }) => faults.length > 0);
  const wrongDeeds = trials.filter(({ wrongDeed }) => wrongDeed).length;
  const waitMs = median(trials.flatMap(({ waitsMs }) => waitsMs));
  const detail = [
    `${trials.length - missed.length} of ${trials.length} right`,
    ...(missed.length > 0 ? [`missed ${missed.map(({ kind }) => kind).join(", ")}`] : []),
    ...(wrongDeeds > 0 ? [`acted unasked in ${wrongDeeds}`] : []),
    ...(Number.isFinite(waitMs) ? [`a reply starts after ${(waitMs / 1000).toFixed(1)} s (median)`] : []),
  ].join("; ");
  const [better, faster] = isServer
    ? [
        "Set brain.server.model to a larger one that can call tools. llama.cpp's server needs --jinja for that.",
        "Serve the model on a GPU, turn its thinking off, or choose a smaller one.",
      ]
    : [
        "Set models.language to a larger GGUF if there is memory for it, or set brain.server.",
        "Close other busy programs, set brain.server, or attach to a machine with a GPU.",
      ];
  const remedies = [
    ...(missed.length > MOST_MISSES || wrongDeeds > 0 ? [`The model misreads people. ${better}`] : []),
    ...(waitMs > SLUGGISH_MS ? [`Replies will be slow. ${faster}`] : []),
  ];
  return remedies.length > 0 ? warning(detail, remedies.join(" ")) : ok(detail);
}
