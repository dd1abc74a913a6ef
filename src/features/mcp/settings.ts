import { z } from "zod";
import { TOOL_NAMES } from "../../setup/config.ts";
import { HTTP_URL, KEY_ENV } from "../../setup/keys.ts";

export const SERVER_NAME = z
  .string()
  .regex(/^[a-z][a-z0-9-]{0,23}$/, "must be up to 24 small letters, digits and hyphens, such as lights");

const ms = z.int().min(100).max(600_000);

const SERVER = z
  .strictObject({
    name: SERVER_NAME,
    command: z.string().min(1).optional(),
    args: z.array(z.string()).default([]),
    cwd: z.string().min(1).optional(),
    /** The variables that the command gets, beside those that any program needs. */
    env: z.array(KEY_ENV).default([]),
    url: HTTP_URL.optional(),
    keyEnv: KEY_ENV.optional(),
    /** Only these of its tools. */
    tools: TOOL_NAMES.optional(),
    trusted: z.boolean().default(false),
    /** Whether it may be used under a persona, whose prompt and rules are somebody else's. */
    personas: z.boolean().default(false),
    startMs: ms.default(20_000),
    timeoutMs: ms.default(30_000),
  })
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), {
    error: "A server has either a command or a url. Give one of them.",
  })
  .refine(({ command, keyEnv }) => !(command && keyEnv), {
    path: ["keyEnv"],
    error: "keyEnv is for a url. List a command's variables under env.",
  });

export type ServerSettings = z.output<typeof SERVER>;

export const MCP = z.strictObject({
  serve: z.boolean().default(false),
  servers: z
    .array(SERVER)
    .max(16)
    .refine((servers) => new Set(servers.map(({ name }) => name)).size === servers.length, {
      error: "Two servers have the same name. Rename one of them.",
    })
    .default([]),
});
