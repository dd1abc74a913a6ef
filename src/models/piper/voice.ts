import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { startWorker } from "../../io/worker.ts";
import type { Synthesiser } from "../../vocabulary/models.ts";
import type { ModelSetup } from "../hub.ts";
import type { PiperMethods, PiperSettings } from "./worker.ts";

/** A folder may hold a voice at its top. Otherwise it is where rhasspy/piper-voices keeps it. */
function pathOf(model: string, voice: string): string {
  const file = `${voice}.onnx`;
  if (isAbsolute(model) && existsSync(join(model, file))) return file;
  const [, locale, name, quality] = /^(en_[A-Z]{2})-(\w+)-(\w+)$/.exec(voice) ?? [];
  if (locale) return `en/${locale}/${name}/${quality}/${file}`;
  throw new InputError(`"${voice}" is not an English Piper voice. Name one such as en_US-ljspeech-medium.`);
}

/** `speed` is 1 for the voice's own pace. Text with nothing to say gives audio with no samples. */
export async function loadPiper(
  model: string,
  voice: string,
  { hub, threads, signal, onCrash, speed = 1 }: ModelSetup & { speed?: number },
): Promise<Synthesiser & { readonly pid: number | undefined }> {
  const path = pathOf(model, voice);
  const config = await hub.file(model, `${path}.json`);
  const weights = await hub.file(model, path);
  const worker = await startWorker<PiperMethods>({
    name: "voice",
    entry: new URL("./worker.ts", import.meta.url),
    settings: { weights, config, speed, threads } satisfies PiperSettings,
    signal,
    onCrash,
  });
  return {
    get pid() {
      return worker.pid;
    },
    synthesise: (text, abort) => worker.request("synthesise", text, abort),
  };
}
