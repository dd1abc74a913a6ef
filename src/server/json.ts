import type { Context } from "hono";
import { z } from "zod";
import { InputError, Stale } from "../core/errors.ts";

const MOST_BYTES = 1_000_000;

/** Answers a write. It takes only JSON, which a form on another site cannot send without asking first. */
export function onJson<T>(schema: z.ZodType<T>, obey: (message: T, c: Context) => unknown) {
  return async (c: Context): Promise<Response> => {
    if (!c.req.header("Content-Type")?.toLowerCase().startsWith("application/json"))
      return c.json({ error: "Send JSON, with Content-Type: application/json." }, 415);
    if (!(Number(c.req.header("Content-Length")) <= MOST_BYTES))
      return c.json({ error: `Send at most ${MOST_BYTES} bytes, with a Content-Length.` }, 413);
    const { data, error } = schema.safeParse(await c.req.json().catch(() => undefined));
    if (error) return c.json({ error: z.prettifyError(error).slice(0, 500) }, 400);
    try {
      await obey(data, c);
      return c.json({});
    } catch (refusal) {
      if (refusal instanceof Stale) return c.json({ error: refusal.message }, 409);
      if (refusal instanceof InputError) return c.json({ error: refusal.message }, 400);
      throw refusal;
    }
  };
}
