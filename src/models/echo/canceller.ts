import type { EchoCanceller } from "../../contracts/audio.ts";
import { startWorker } from "../../io/worker.ts";
import type { ModelSetup } from "../hub.ts";
import type { EchoMethods } from "./worker.ts";

/** WebRTC's canceller, which is the one that browsers use. */
export async function loadEchoCanceller({
  signal,
  onCrash,
}: Pick<ModelSetup, "signal" | "onCrash">): Promise<EchoCanceller> {
  const worker = await startWorker<EchoMethods>({
    name: "echo canceller",
    entry: new URL("./worker.ts", import.meta.url),
    settings: {},
    remedy:
      "Set audio.cancelEcho to false, and listening.duplex to half unless the device cancels its own echo.",
    signal,
    onCrash,
  });
  return { cancel: (heard, played) => worker.request("cancel", { heard, played }) };
}
