import { startWorker } from "../../io/worker.ts";
import type { Recogniser } from "../../vocabulary/models.ts";
import type { ModelSetup } from "../hub.ts";
import { prepareWhisper } from "./files.ts";
import type { WhisperMethods, WhisperSettings } from "./worker.ts";

/** `model` is an English Whisper of any size, exported to ONNX as Xenova/whisper-tiny.en is. */
export async function loadWhisper(
  model: string,
  { hub, threads, signal, onCrash }: ModelSetup,
): Promise<Recogniser & { readonly pid: number | undefined }> {
  const worker = await startWorker<WhisperMethods>({
    name: "recogniser",
    entry: new URL("./worker.ts", import.meta.url),
    settings: { files: await prepareWhisper(model, hub), threads } satisfies WhisperSettings,
    signal,
    onCrash,
  });
  return {
    get pid() {
      return worker.pid;
    },
    transcribe: (samples, names, abort) => worker.request("transcribe", { samples, names }, abort),
  };
}
