import { once } from "node:events";
import type { Command } from "commander";
import { startRobot } from "../app/robot.ts";
import { createRealClock } from "../core/clock.ts";
import { importRuntime } from "../io/runtimes.ts";
import { type Flags, HEADLESS, note, untilInterrupted, withModels, withSessionFlags } from "./command.ts";
import { recordOf } from "./record-flags.ts";

export function addMcp(program: Command): void {
  withSessionFlags(program.command("mcp"))
    .description("serve the robot's tools to an agent, by MCP on standard input and output")
    .addOption(HEADLESS)
    .action((flags: Flags) =>
      withModels(flags, async ({ config, models, signal }) => {
        await models.setup.hub.runtime("@modelcontextprotocol/server");
        const [{ serveStdio }, { mcpServer }] = await Promise.all([
          importRuntime("@modelcontextprotocol/server/stdio"),
          import("../features/mcp/serve.ts"),
        ]);
        const hears = flags.headless === true;
        const waking = startRobot({
          ...{ config, models, clock: createRealClock(), record: recordOf(flags) },
          ...{ hears, speaks: hears || config.body.length > 0 },
        });
        const over = Promise.race([untilInterrupted(), once(process.stdin, "end").catch(() => {})]);
        const agents = waking.then((robot) => robot.agents);
        const server = serveStdio(() => mcpServer(agents), { onerror: ({ message }) => note(message) });
        try {
          const [{ session }] = await Promise.all([waking, agents]);
          session.timeline.on("fault", ({ data }) => note(`${data.part}: ${data.message}`), signal);
          await over;
          await session.stop();
        } finally {
          await server.close();
        }
      }),
    );
}
