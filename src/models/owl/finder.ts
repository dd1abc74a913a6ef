import { type Finder, SURE_SCORE } from "../../contracts/vision.ts";
import { sigmoid } from "../../math/numbers.ts";
import { distinct, overlap } from "../../world/boxes.ts";
import type { ModelSetup } from "../hub.ts";
import { loadOwlNetwork, type Patch } from "./network.ts";

/**
 * Set on the half of its photos that the `finder` benchmark keeps for tuning. There, 1 in 25 absent things scored over
 * `least`, and none came near `sure`.
 */
const THRESHOLDS = { least: 0.12, sure: 0.2 };
const SAME_OBJECT = 0.3;
const MOST_FOUND = 10;

const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** OWL-ViT's scores run far lower than a detector's. This puts `least` at a half, and `sure` where others have it. */
function rescaled(score: number): number {
  const { least, sure } = THRESHOLDS;
  return sigmoid((logit(SURE_SCORE) * (logit(score) - logit(least))) / (logit(sure) - logit(least)));
}

/** Each likely place once. Beside a sure find, a doubtful one is more often a thing that resembles it. */
export function likeliest(patches: readonly Patch[]): Patch[] {
  const { least, sure } = THRESHOLDS;
  const whole = patches.filter(({ box }) => box[2] >= 1 && box[3] >= 1);
  const bar = whole.some(({ score }) => score >= sure) ? sure : least;
  const likely = whole.filter(({ score }) => score >= bar);
  return distinct(likely, (a, b) => overlap(a.box, b.box) > SAME_OBJECT, MOST_FOUND).map(
    ({ score, box }) => ({ score: rescaled(score), box }),
  );
}

/** `model` is an OWL-ViT, stored as google/owlvit-base-patch32 is. */
export async function loadOwl(model: string, setup: ModelSetup): Promise<Finder> {
  const network = await loadOwlNetwork(model, setup);
  return {
    async find(picture, _objects, name, signal) {
      // Either wording alone misses things that the other finds.
      const patches = await network(picture, [name, `a photo of a ${name}`], signal);
      return likeliest(patches).map(({ score, box }) => ({ label: name, score, box }));
    },
  };
}
