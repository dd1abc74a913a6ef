import type { Colour } from "../../src/contracts/vision.ts";

/**
 * COCO has no colours. These are model-labelled: a language model that sees named them from the photos, before any
 * answer was known. Each thing has every colour that would be a fair answer. About half are not among COCO's labels.
 */
export const THING_COLOURS: Record<number, Record<string, Colour[]>> = {
  208: { toothbrush: ["blue", "green"], sink: ["white"], dinosaur: ["orange"] },
  599: { "potted plant": ["green"], couch: ["brown", "red", "purple"], cat: ["brown", "grey"] },
  6818: { toilet: ["white"], pipe: ["white"], floor: ["grey"] },
  60623: { bowl: ["white"], spoon: ["grey"], hair: ["black", "brown"], tablecloth: ["red", "pink", "white"] },
  144941: {
    toilet: ["white"],
    "potted plant": ["green"],
    cabinet: ["black"],
    "flower pot": ["orange", "brown", "red"],
  },
  242611: { towel: ["yellow"], door: ["white"] },
  324266: { sink: ["white"], bathtub: ["white"] },
  397133: { "dining table": ["brown"], oven: ["black"], apron: ["white"] },
  458054: { toilet: ["white"], grass: ["green"] },
  540186: { rug: ["blue", "grey", "black"], cabinet: ["white"], towel: ["blue"] },
  579003: { sink: ["white"], towel: ["white"] },
  89: { microwave: ["black"], oven: ["white"], dishwasher: ["black"] },
  294: { microwave: ["black"], shirt: ["grey"], "chopping board": ["white"] },
  1993: {
    chair: ["black", "green"],
    "dining table": ["brown"],
    bed: ["purple", "grey", "blue"],
    carpet: ["purple"],
  },
  4134: { tie: ["yellow"], tablecloth: ["white"] },
  8021: { tie: ["blue", "grey", "purple"], screen: ["blue"] },
};
