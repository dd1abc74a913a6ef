import type { Chance } from "../../math/chance.ts";
import { clamp } from "../../math/numbers.ts";
import type { Conduct, Venue } from "./conduct.ts";
import type { StudyTask } from "./file.ts";
import { type Answers, type Item, itemsOf, type Questionnaire } from "./questionnaires/schema.ts";

/** About seven in ten of the gaze paper's participants asked anything at all. */
const ASKS_AT_ALL = 0.72;
const ASKS_AT_A_STEP = 0.6;

/** A simulated participant, who listens to each step, may ask about it, and then takes their time over it. */
export async function playSteps(
  { steps, probes }: StudyTask,
  venue: Venue & { tell(text: string): void },
  trial: Conduct,
  chance: Chance,
): Promise<void> {
  const { clock, timeline } = venue;
  const { signal } = trial;
  const isCurious = chance.happens(ASKS_AT_ALL);
  if (probes.length > 0)
    timeline.on("probe.given", ({ data }) => data.by === "participant" && venue.tell(data.text), signal);

  try {
    for (const [index, { pilot }] of steps.entries()) {
      await venue.idle(signal);
      await clock.sleep(chance.between(500, 2000), signal);
      if (pilot.looks)
        timeline.publish("gaze.rested", { target: pilot.looks, via: "script" }, { source: "pilot" });
      const question = chance.pick(pilot.asks);
      if (question && isCurious && chance.happens(ASKS_AT_A_STEP)) venue.tell(question);
      await venue.idle(signal);
      await clock.sleep(pilot.takesMs * chance.between(0.7, 1.5), signal);
      if (trial.step === index) await trial.finishStep();
      await clock.sleep(1, signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Noise round one leaning. It knows nothing of the condition, so any difference that it shows is chance. */
export function inventAnswers(questionnaire: Questionnaire, chance: Chance): Answers {
  const leaning = chance.between(0.2, 0.8);
  function answer(item: Item): Answers[string] {
    if (item.type === "text") return "(simulated)";
    if (item.type === "choice") return chance.pick(item.options) ?? null;
    if (item.type === "number") {
      const { min = Math.min(0, item.max ?? 0), max = min + 100 } = item;
      return clamp(Math.round(chance.between(min, max)), min, max);
    }
    const share = leaning + chance.between(-0.2, 0.2);
    return 1 + Math.round((item.reversed ? 1 - share : share) * (item.points - 1));
  }
  return Object.fromEntries(itemsOf(questionnaire).map((item) => [item.id, answer(item)]));
}
