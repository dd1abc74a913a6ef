import { z } from "zod";
import type { Language } from "../../contracts/language.ts";
import type { World } from "../../contracts/world.ts";
import type { Part } from "../../core/part.ts";
import { defineTool, type Tool } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { createChance } from "../../math/chance.ts";
import type { Limits } from "../../world/limits.ts";
import { companyTools } from "./company.ts";
import { createGames, type Guesser } from "./games/games.ts";
import { melodyTool } from "./melody.ts";
import { dateTool, jokeTool } from "./pastimes.ts";

export interface ToolboxSetup {
  /** The one being spoken. */
  language(): Language;
  world: World;
  limits: Limits;
  /** In milliseconds since 1970. */
  date(): number;
  seed: number;
  /** Whether the body or the user has this tool. */
  has(tool: string): boolean;
  guess?: Guesser;
  /** Whether to put a question to `ask_about_view`, rather than show the brain a picture. */
  asksAboutView?(): boolean;
}

const SPOT = "spot-looked-at";

function lookTowardsTool(world: World): Tool {
  const metres = z.number().min(-5).max(5);
  return defineTool({
    name: "look_towards",
    description: "Turn the head to a point in metres: x ahead, y to the left, z above the floor",
    input: z.strictObject({ x: metres, y: metres, z: metres }),
    claims: ["head"],
    occasional: true,
    async run({ x, y, z }, { timeline, step }) {
      const pose = world.pose() ?? { x: 0, y: 0, yawRad: 0 };
      const [cos, sin] = [Math.cos(pose.yawRad), Math.sin(pose.yawRad)];
      const towards = { x: pose.x + x * cos - y * sin, y: pose.y + x * sin + y * cos, z };
      timeline.publish("world.told", { entities: [{ id: SPOT, kind: "idea", label: SPOT, towards }] });
      await step("look_at", { target: SPOT }).finally(() =>
        timeline.publish("world.dropped", { ids: [SPOT] }),
      );
    },
  });
}

/** A move that is blocked takes a picture, so that the robot can say what is in the way. */
function watchObstacles(phrases: Phrases, asksAboutView: ToolboxSetup["asksAboutView"]): Part {
  return {
    name: "obstacles",
    start({ timeline, clock, signal, call }) {
      let isLooking = false;
      async function look(): Promise<void> {
        const sinceSeq = timeline.latest("base.blocked")?.seq ?? 0;
        const question = phrase(phrases, "blockedQuestion");
        const outcome = await (asksAboutView?.() ? call("ask_about_view", { question }) : call("analyse"))
          .done;
        isLooking = false;
        const account =
          outcome.status === "succeeded" && (outcome.value as { account?: string } | undefined)?.account;
        if (!account) return;
        const images = timeline
          .between("picture.shown", -Infinity, clock.now())
          .filter(({ seq }) => seq > sinceSeq);
        timeline.publish("reply.cued", {
          text: phrase(phrases, "blocked", { account }),
          line: phrase(phrases, "blockedLine", { account }),
          images: images.map(({ data }) => data),
        });
      }
      // The picture is taken once the base is at rest.
      timeline.on(
        "run.ended",
        ({ data }) => {
          if (isLooking || data.id !== timeline.latest("base.blocked")?.data.runId) return;
          isLooking = true;
          void look();
        },
        signal,
      );
    },
  };
}

/** The social robot's tools and games, as far as the body has the means. */
export function createToolbox(setup: ToolboxSetup): Part[] {
  const { language, world, limits, date, seed, has, guess, asksAboutView } = setup;
  const chance = createChance(seed);
  const phrases: Phrases = () => language().toolbox.phrases;
  const tools = [
    ...[dateTool(language, date), jokeTool(language, chance), melodyTool(chance)],
    ...(has("look_at") ? [lookTowardsTool(world)] : []),
    ...(has("move") && has("turn") ? companyTools({ world, phrases, limits }) : []),
  ];
  const parts = [
    { name: "toolbox", tools },
    createGames(language, chance, guess),
    watchObstacles(phrases, asksAboutView),
  ];
  return parts.map((part) => ({ ...part, tools: part.tools?.filter(({ name }) => !has(name)) }));
}
