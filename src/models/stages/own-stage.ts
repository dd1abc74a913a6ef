import { InputError, messageOf } from "../../core/errors.ts";
import { startWorker } from "../../io/worker.ts";
import type { ModelSetup } from "../hub.ts";
import { linkToServer } from "./http.ts";
import { type StageLink, type Stages, stagesOn } from "./stages.ts";
import type { StageMethods, StageSettings } from "./worker.ts";

type Supervision = Pick<ModelSetup, "signal" | "onCrash">;

/** A user's module has a process of its own, so however it computes, it cannot hold up speech. */
async function linkToModule(settings: StageSettings, { signal, onCrash }: Supervision): Promise<StageLink> {
  const { file, stage } = settings;
  const worker = await startWorker<StageMethods>({
    name: `${stage} in ${file}`,
    entry: new URL("./worker.ts", import.meta.url),
    settings,
    remedy: `Mend it, or change vision.${stage}. See docs/vision.md.`,
    background: true,
    signal,
    onCrash,
  });
  return {
    where: file,
    ask: (question, abort) =>
      worker.request("ask", question, abort).catch((error) => {
        abort.throwIfAborted();
        throw new InputError(
          `The ${stage} in ${file} failed: ${messageOf(error)}. Mend it, or change vision.${stage}.`,
        );
      }),
  };
}

/** `source` is an HTTP address, or the path of a module. */
export async function loadOwnStage<S extends keyof Stages>(
  stage: S,
  source: string,
  setup: Supervision,
): Promise<Stages[S]> {
  const link = source.includes("://")
    ? linkToServer(source, `vision.${stage}`)
    : await linkToModule({ file: source, stage }, setup);
  return stagesOn(link)[stage];
}
