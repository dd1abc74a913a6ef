import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { Task } from "../contracts/task.ts";
import { InputError } from "../core/errors.ts";
import type { Session } from "../setup/session.ts";

const MOST_BYTES = 64_000;
const MOST_KEPT = 200;

/** The task loop over HTTP. See docs/tasks.md. */
export function taskRoutes(session: Session): Hono {
  const tasks = new Map<string, Task>();
  const limit = bodyLimit({
    maxSize: MOST_BYTES,
    onError: (c) => c.json({ error: `A task may have ${MOST_BYTES} bytes. Shorten it.` }, 413),
  });

  return new Hono()
    .post("/", limit, async (c) => {
      // A form on another site cannot send this type without asking first.
      if (!c.req.header("Content-Type")?.toLowerCase().startsWith("application/json"))
        return c.json({ error: "Send the task as JSON, with Content-Type: application/json." }, 415);
      try {
        const task = session.startTask(await c.req.json());
        tasks.set(String(task.id), task);
        if (tasks.size > MOST_KEPT) tasks.delete(tasks.keys().next().value as string);
        return c.json(c.req.query("wait") === undefined ? task.state() : await task.done, 201);
      } catch (error) {
        if (error instanceof SyntaxError)
          return c.json({ error: `The task is not JSON: ${error.message}` }, 400);
        if (error instanceof InputError) return c.json({ error: error.message }, 400);
        throw error;
      }
    })
    .on(["GET", "DELETE"], "/:id", async (c) => {
      const task = tasks.get(c.req.param("id"));
      if (!task) return c.json({ error: `There is no such task. The latest ${MOST_KEPT} are kept.` }, 404);
      if (c.req.method === "DELETE") task.cancel();
      return c.json(c.req.query("wait") === undefined ? task.state() : await task.done);
    });
}
