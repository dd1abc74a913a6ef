import type { Sandbox } from "../../contracts/models.ts";
import { messageOf } from "../../core/errors.ts";
import { startWorker } from "../../io/worker.ts";
import type { ModelSetup } from "../hub.ts";
import type { Machines, Source } from "./machine.ts";

/** QuickJS checks its own deadline between instructions, and one built-in call can outlast it by minutes. */
const HUNG_MS = 3000;

/** QuickJS in a process of its own, so that not even a program's allowed time can delay a halt. */
export async function loadSandbox({
  signal,
  onCrash,
}: Pick<ModelSetup, "signal" | "onCrash">): Promise<Sandbox> {
  const entry = new URL("./worker.ts", import.meta.url);
  const worker = await startWorker<Machines>({ name: "sandbox", entry, settings: {}, signal, onCrash });
  let lastId = 0;

  return {
    open(code, scene, names) {
      const id = ++lastId;
      let unsent: Source | undefined = { code, scene, names };
      return {
        async next(answer) {
          // Through JSON, because a tool's value may hold what cannot be sent to another process.
          const request = JSON.parse(JSON.stringify({ id, source: unsent, answer }));
          unsent = undefined;
          const watchdog = setTimeout(worker.restart, HUNG_MS);
          try {
            return await worker.request("next", request);
          } catch (error) {
            return { type: "failed", error: `The program had to be killed. ${messageOf(error)}` };
          } finally {
            clearTimeout(watchdog);
          }
        },
        // A sandbox that has died has ended the program already.
        end: () => void worker.request("end", id).catch(() => {}),
      };
    },
  };
}
