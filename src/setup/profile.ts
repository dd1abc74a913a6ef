import { availableParallelism, totalmem } from "node:os";
import type { Config, PROFILES } from "./config.ts";

/** The face models have their default in `models/faces/`. */
export type Role = Exclude<keyof Config["models"], "faces">;

export interface Plan {
  profile: (typeof PROFILES)[number];
  threads: number;
  /** Of the embedded language model. Each token costs 80 kB. */
  contextTokens: number;
  /** Whether live cameras are searched for faces when no face model is named. */
  seesFaces: boolean;
  /** For each role, the model to use and then its fallback. A model that the user names has no fallback. */
  models: Record<Role, string[]>;
}

/** The name for doing without a model, in a role that can. */
export const NO_MODEL = "none";

const SMALL_RECOGNISER = "Xenova/whisper-tiny.en";
const MIDDLE_RECOGNISER = "openai/whisper-base.en";
const SMALL_LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-360M-Instruct";
/** llama.cpp's makers' GGUF, and then the same model to be converted here, for a hub that refuses that. */
const LANGUAGE_MODEL = ["ggml-org/SmolLM3-3B-GGUF/SmolLM3-Q4_K_M.gguf", "HuggingFaceTB/SmolLM3-3B"];

const TWO_CORES: Plan["models"] = {
  detector: ["onnx-community/silero-vad", NO_MODEL],
  recogniser: [SMALL_RECOGNISER],
  carefulRecogniser: ["openai/whisper-small.en", NO_MODEL],
  multilingualRecogniser: ["openai/whisper-base"],
  voices: ["rhasspy/piper-voices"],
  kokoro: ["onnx-community/Kokoro-82M-v1.0-ONNX"],
  embedder: ["Xenova/all-MiniLM-L6-v2"],
  multilingualEmbedder: ["sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"],
  reranker: ["cross-encoder/ms-marco-MiniLM-L6-v2", NO_MODEL],
  language: LANGUAGE_MODEL,
  objects: ["facebook/detr-resnet-50"],
  appearance: ["facebook/dinov2-small"],
  visionLanguage: ["HuggingFaceTB/SmolVLM-500M-Instruct", NO_MODEL],
  finder: ["google/owlvit-base-patch32", NO_MODEL],
  segmenter: ["facebook/sam2.1-hiera-tiny", NO_MODEL],
};

const LAPTOP: Plan["models"] = {
  ...TWO_CORES,
  recogniser: [MIDDLE_RECOGNISER, SMALL_RECOGNISER],
  multilingualRecogniser: ["openai/whisper-small", "openai/whisper-base"],
};

/** Models this small gain nothing from more threads. */
const MOST_THREADS = 6;

/** With less, hearing, a voice, the language model and a camera's models do not all fit. */
export const ROOMY_BYTES = 5e9;

const MODELS: Record<Plan["profile"], Plan["models"]> = {
  small: {
    ...TWO_CORES,
    carefulRecogniser: [MIDDLE_RECOGNISER, NO_MODEL],
    language: [SMALL_LANGUAGE_MODEL],
    visionLanguage: [NO_MODEL],
    finder: [NO_MODEL],
    segmenter: [NO_MODEL],
  },
  "two-cores": TWO_CORES,
  laptop: LAPTOP,
};

export function planFor(config: Config, cores = availableParallelism(), memoryBytes = totalmem()): Plan {
  const fitting =
    memoryBytes < ROOMY_BYTES ? "small" : cores >= 8 && memoryBytes >= 12e9 ? "laptop" : "two-cores";
  const profile = config.profile === "auto" ? fitting : config.profile;
  const named = Object.entries(config.models).map(([role, model]) => [role, [model]]);
  // The stages run one after another, so each gets all the cores. Past four, half are likely hyperthreads.
  const threads = config.threads ?? Math.min(MOST_THREADS, cores <= 4 ? cores : Math.max(4, cores >> 1));
  return {
    profile,
    threads,
    contextTokens: profile === "small" ? 4096 : 6144,
    seesFaces: profile !== "small",
    // A recogniser that the user names may be better than the one that would check it.
    models: {
      ...MODELS[profile],
      ...(config.models.recogniser && { carefulRecogniser: [NO_MODEL] }),
      ...Object.fromEntries(named),
    },
  };
}
