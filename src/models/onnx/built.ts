import { messageOf } from "../../core/errors.ts";
import { startWorker } from "../../io/worker.ts";
import type { ModelSetup } from "../hub.ts";

export interface Building<Order> {
  /** What the model is, for messages. */
  name: string;
  /** A worker whose method `build` takes the order, and writes the graph to its `target`. */
  entry: URL;
  order: Order;
  unusable(why: string): Error;
}

/**
 * The path of a graph in the cache, which is built the first time. That takes seconds and hundreds of megabytes, so
 * it has a process that ends with it.
 */
export async function builtGraph<Order extends object>(
  file: string,
  { name, entry, order, unusable }: Building<Order>,
  { hub, signal }: ModelSetup,
): Promise<string> {
  await hub.runtime("onnxruntime-node");
  return hub.derived(file, async (target) => {
    const built = new AbortController();
    try {
      const builder = await startWorker<{ build(order: object): Promise<void> }>({
        name: `${name}'s builder`,
        entry,
        settings: {},
        background: true,
        signal: AbortSignal.any([signal, built.signal]),
      });
      await builder.request("build", { ...order, target });
    } catch (error) {
      signal.throwIfAborted();
      throw unusable(messageOf(error).replace(/\.$/, ""));
    } finally {
      built.abort();
    }
  });
}
