import { type Context, Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { z } from "zod";
import { InputError } from "../core/errors.ts";

const MOST_BYTES = 600_000;

export const NO_STORE = { "Cache-Control": "no-store" };

export const limit = bodyLimit({
  maxSize: MOST_BYTES,
  onError: (c) => c.json({ error: `A request may have ${MOST_BYTES / 1000} kB. Send a smaller file.` }, 413),
});

export function checked<T>(schema: z.ZodType<T>, given: unknown): T {
  const { data, error } = schema.safeParse(given);
  if (error) throw new InputError(z.prettifyError(error));
  return data;
}

export const bodyOf = async <T>(c: Context, schema: z.ZodType<T>): Promise<T> =>
  checked(schema, await c.req.json().catch(() => undefined));

export const download = (c: Context, name: string, text: string): Response =>
  c.body(text, 200, {
    "Content-Type": "application/octet-stream",
    "Content-Disposition": `attachment; filename=${name}`,
  });

/** Routes that answer bad input with its message. Those that change things use PUT and DELETE, which another site cannot send unasked. */
export const editingRoutes = (isConflict = (_: Error): boolean => false): Hono =>
  new Hono().onError((error, c) => {
    if (error instanceof InputError) return c.json({ error: error.message }, isConflict(error) ? 409 : 400);
    throw error;
  });
