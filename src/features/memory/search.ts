import type { MemoryStore } from "../../contracts/memory.ts";
import type { Embedder } from "../../contracts/models.ts";
import type { Search } from "./setup.ts";

/** The embedder keeps larger batches on disk, and these are people's words. */
const BATCH = 16;

/**
 * A memory is stored without waiting for the embedder, and gets its vector before the next search. So do
 * those that another embedder indexed. `load` is first called when there is something to search.
 */
export function createSearch(
  store: MemoryStore,
  load: () => Promise<{ model: string; embedder: Embedder }>,
  signal: AbortSignal,
): Search {
  let indexed: Promise<unknown> = Promise.resolve();
  let lastId = 0;

  async function index(): Promise<void> {
    const { model, embedder } = await load();
    for (const newest = await store.newestId(); lastId < newest; ) {
      const due = await store.unindexed(model, lastId, BATCH);
      lastId = due.length > 0 ? lastId : newest;
      if (due.length === 0) return;
      const vectors = await embedder.embed(
        due.map(({ text }) => text),
        signal,
      );
      await store.index(model, new Map(due.map(({ id }, at) => [id, vectors[at] as Float32Array])));
      lastId = due.at(-1)?.id ?? newest;
    }
  }

  return async (text, filter, limit) => {
    if (!(await store.has(filter))) return [];
    const indexing = indexed.then(index);
    indexed = indexing.catch(() => {});
    await indexing;
    const { model, embedder } = await load();
    const [vector] = await embedder.embed([text], signal);
    return vector ? store.nearest(model, vector, filter, limit) : [];
  };
}
