import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import type { Editors } from "../app/social.ts";
import { MEMORY_KINDS, type MemoryFilter, type Seen } from "../contracts/memory.ts";
import { RULE } from "../contracts/rules.ts";
import { InputError } from "../core/errors.ts";
import { Stale } from "../features/memory/editor.ts";
import { RULE_EDIT } from "../features/rules/edits.ts";

const MOST_BYTES = 600_000;

const FILTER = z.object({
  kind: z.preprocess((kinds) => String(kinds).split(","), z.array(z.enum(MEMORY_KINDS))).optional(),
  owner: z.string().max(200).optional(),
  query: z.string().max(500).default(""),
  offset: z.coerce.number().int().min(0).default(0),
});
const ID = z.coerce.number().int().positive();
const SEEN = z.object({ id: ID, version: ID });
const TEXT = z.strictObject({ text: z.string() });
const IMPORT = TEXT.extend({ agreed: z.array(RULE).default([]) });

function checked<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (error) throw new InputError(z.prettifyError(error));
  return data;
}

const bodyOf = async <T>(c: Context, schema: z.ZodType<T>): Promise<T> =>
  checked(schema, await c.req.json().catch(() => undefined));

function filterOf(c: Context): z.output<typeof FILTER> & MemoryFilter {
  const given = checked(FILTER, c.req.query());
  return { ...given, kinds: given.kind ?? MEMORY_KINDS };
}

const seenOf = (c: Context): Seen =>
  checked(SEEN, { id: c.req.param("id"), version: c.req.query("version") });

const download = (c: Context, name: string, text: string): Response =>
  c.body(text, 200, {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename=${name}`,
  });

/** What the console's memory and rules panels read and write. Another site can send none of these methods unasked. */
export function editorRoutes({ editor, rules }: Editors): Hono {
  const routes = new Hono().onError((error, c) => {
    if (error instanceof InputError)
      return c.json({ error: error.message }, error instanceof Stale ? 409 : 400);
    throw error;
  });
  const tooLarge = `A request may have ${MOST_BYTES / 1000} kB. Send a smaller file.`;
  const limit = bodyLimit({ maxSize: MOST_BYTES, onError: (c) => c.json({ error: tooLarge }, 413) });
  if (editor)
    routes
      .get("/memory", async (c) => {
        const filter = filterOf(c);
        return c.json(await editor.list(filter, filter.query, filter.offset), 200, {
          "Cache-Control": "no-store",
        });
      })
      .get("/memory/export", async (c) =>
        download(c, "memory.json", JSON.stringify(await editor.export(filterOf(c).owner), null, 1)),
      )
      .get("/memory/place", async (c) =>
        c.json({ place: await editor.placeCalled(c.req.query("name") ?? "") }, 200, {
          "Cache-Control": "no-store",
        }),
      )
      .get("/memory/undo", async (c) => c.json(await editor.undoable(), 200, { "Cache-Control": "no-store" }))
      .put("/memory/undo/:id", async (c) => c.json((await editor.undo(checked(ID, c.req.param("id")))) ?? {}))
      .delete("/memory/people/:name", async (c) =>
        c.json((await editor.erasePerson(c.req.param("name"))) ?? {}),
      )
      .delete("/memory", async (c) => c.json(await editor.removeAll(filterOf(c))))
      .delete("/memory/:id", async (c) => c.json(await editor.remove(seenOf(c))))
      .put("/memory/:id", limit, async (c) =>
        c.json(await editor.edit(seenOf(c), (await bodyOf(c, TEXT)).text)),
      );
  if (rules)
    routes
      .get("/rules/choices", (c) => c.json(rules.choices()))
      .get("/rules/export", (c) => download(c, "rules.yaml", rules.export()))
      .get("/rules/undo", (c) => c.json(rules.undoable(), 200, { "Cache-Control": "no-store" }))
      .put("/rules/undo/:id", async (c) => c.json((await rules.undo(c.req.param("id"))) ?? {}))
      .put("/rules/edit", limit, async (c) => c.json((await rules.edit(await bodyOf(c, RULE_EDIT))) ?? {}))
      .put("/rules/import", limit, async (c) => {
        const { text, agreed } = await bodyOf(c, IMPORT);
        return c.json(await rules.offer(text, agreed));
      });
  return routes;
}
