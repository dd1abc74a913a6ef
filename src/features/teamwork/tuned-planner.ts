import { fileURLToPath } from "node:url";
import type { PlanWriter } from "../../contracts/plan-writer.ts";
import { InputError } from "../../core/errors.ts";
import type { Config } from "../../setup/config.ts";
import type { Models } from "../../setup/models.ts";
import { tellsContext } from "../../setup/privacy.ts";
import { replyTo } from "./prompted-planner.ts";

export const SHIPPED_WEIGHTS = fileURLToPath(new URL("../../../weights", import.meta.url));

/** The planner of V2 or V3. V1 has none, since it prompts the session's own model. */
export async function tunedPlanner(config: Config, models: Models): Promise<PlanWriter | undefined> {
  const { variant, weights = SHIPPED_WEIGHTS, serverModel } = config.team;
  const { server } = config.brain;
  if (variant === "v1") return undefined;
  if (serverModel === undefined) return models.planner(weights, variant === "v3");
  if (variant === "v3" || !server || !tellsContext(config))
    throw new InputError(
      "team.serverModel needs team.variant v2, and a brain.server that may be told the scene. Set those, or leave it out.",
    );
  const model = await models.language({
    ...config,
    brain: { ...config.brain, server: { ...server, model: serverModel } },
  });
  return {
    sees: model.sees === true,
    isLocal: false,
    write: ({ observation, images }, signal) =>
      replyTo(model, { persona: "", text: observation, images }, signal),
  };
}
