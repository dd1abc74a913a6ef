import type { Context, Hono } from "hono";
import { z } from "zod";
import { MEMORY_KINDS, type MemoryFilter, type Seen } from "../../contracts/memory.ts";
import { Stale } from "../../core/errors.ts";
import { bodyOf, checked, download, editingRoutes, limit, NO_STORE } from "../../io/routes.ts";
import type { MemoryEditor } from "./editor.ts";

const FILTER = z.object({
  kind: z.preprocess((kinds) => String(kinds).split(","), z.array(z.enum(MEMORY_KINDS))).optional(),
  owner: z.string().max(200).optional(),
  query: z.string().max(500).default(""),
  offset: z.coerce.number().int().min(0).default(0),
});
const ID = z.coerce.number().int().positive();
const SEEN = z.object({ id: ID, version: ID });
const TEXT = z.strictObject({ text: z.string() });

function filterOf(c: Context): z.output<typeof FILTER> & MemoryFilter {
  const given = checked(FILTER, c.req.query());
  return { ...given, kinds: given.kind ?? MEMORY_KINDS };
}

const seenOf = (c: Context): Seen =>
  checked(SEEN, { id: c.req.param("id"), version: c.req.query("version") });

/** What the console's memory panel reads and writes. */
export function memoryRoutes(editor: MemoryEditor): Hono {
  return editingRoutes((error) => error instanceof Stale)
    .get("/memory", async (c) => {
      const filter = filterOf(c);
      return c.json(await editor.list(filter, filter.query, filter.offset), 200, NO_STORE);
    })
    .get("/memory/export", async (c) =>
      download(c, "memory.json", JSON.stringify(await editor.export(filterOf(c).owner), null, 1)),
    )
    .get("/memory/place", async (c) =>
      c.json({ place: await editor.placeCalled(c.req.query("name") ?? "") }, 200, NO_STORE),
    )
    .get("/memory/undo", async (c) => c.json(await editor.undoable(), 200, NO_STORE))
    .put("/memory/undo/:id", async (c) => c.json((await editor.undo(checked(ID, c.req.param("id")))) ?? {}))
    .delete("/memory/people/:name", async (c) =>
      c.json((await editor.erasePerson(c.req.param("name"))) ?? {}),
    )
    .delete("/memory", async (c) => c.json(await editor.removeAll(filterOf(c))))
    .delete("/memory/:id", async (c) => c.json(await editor.remove(seenOf(c))))
    .put("/memory/:id", limit, async (c) =>
      c.json(await editor.edit(seenOf(c), (await bodyOf(c, TEXT)).text)),
    );
}
