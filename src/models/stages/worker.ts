import { pathToFileURL } from "node:url";
import { serve } from "../../io/worker-child.ts";
import type { Question, Stages } from "./stages.ts";

export interface StageSettings {
  file: string;
  stage: keyof Stages;
}

type Own = Stages["detector"] & Stages["segmenter"] & Stages["captioner"] & Stages["finder"];

const METHODS = { detector: "detect", segmenter: "segment", captioner: "caption", finder: "find" } as const;

async function load({ file, stage }: StageSettings) {
  const own: Own = (await import(pathToFileURL(file).href)).default;
  if (typeof own?.[METHODS[stage]] !== "function")
    throw new Error(`its default export has no method "${METHODS[stage]}"`);
  return {
    /** Answers as a server would, so that one check serves both. */
    async ask(question: Question, signal: AbortSignal): Promise<unknown> {
      const { picture } = question;
      switch (question.stage) {
        case "detector":
          return { objects: await own.detect(picture, question.detail, signal), labels: own.labels };
        case "segmenter":
          return { masks: (await own.segment(picture, question.objects, signal)).map(({ mask }) => mask) };
        case "captioner":
          return { caption: await own.caption(picture, question.objects, signal) };
        case "finder":
          return { objects: await own.find(picture, question.objects, question.name, signal) };
      }
    },
  };
}

export type StageMethods = Awaited<ReturnType<typeof load>>;

serve(load);
