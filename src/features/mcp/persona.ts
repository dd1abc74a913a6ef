import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { common, TOOL_NAMES } from "../../setup/config.ts";
import { SERVER_NAME, type ServerSettings } from "./settings.ts";

export const PERSONA = z
  .strictObject({
    servers: z.array(z.strictObject({ name: SERVER_NAME, tools: TOOL_NAMES.optional() })).max(16),
  })
  .optional();

/** A persona can only choose among the servers that the configuration lends to personas. */
export function serversOf(
  servers: ServerSettings[],
  wanted: z.output<typeof PERSONA>,
  file: string,
): ServerSettings[] {
  return (
    wanted?.servers.map(({ name, tools }, index, all) => {
      const own = servers.find((server) => server.name === name && server.personas);
      if (all.findIndex((other) => other.name === name) < index)
        throw new InputError(`${file} names the MCP server "${name}" twice. Keep one.`);
      if (own) return { ...own, tools: common(own.tools, tools) };
      throw new InputError(
        `${file} needs the MCP server "${name}". Add it to mcp.servers in your configuration, with personas: true.`,
      );
    }) ?? servers
  );
}
