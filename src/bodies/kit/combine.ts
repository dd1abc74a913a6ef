import { hasArms } from "../../contracts/arm.ts";
import type { Equipped } from "../../contracts/body.ts";
import type { RobotState } from "../../contracts/scene.ts";
import type { Timeline } from "../../core/timeline.ts";
import type { Tool } from "../../core/tool.ts";

const BASE = "base";

/** The rider does not walk off, and where both have a head or an arm, the carrier's is a claim of its own. */
function toolsOf(rider: Equipped, carrier: Equipped): Tool[] {
  const own = (rider.tools ?? [])
    .filter(({ claims }) => claims.join() !== BASE)
    .map((tool) => ({ ...tool, claims: tool.claims.filter((claim) => claim !== BASE) }));
  const taken = new Set(own.flatMap(({ claims }) => claims));
  const prefix = carrier.name.toLowerCase().replace(/\W+/g, "_");
  const carriers = (carrier.tools ?? []).map((tool) => {
    const claims = tool.claims.map((claim) =>
      claim !== "voice" && taken.has(claim) ? `${prefix}_${claim}` : claim,
    );
    if (!own.some(({ name }) => name === tool.name)) return { ...tool, claims };
    return {
      ...tool,
      claims,
      name: `${prefix}_${tool.name}`,
      description: `${carrier.name}: ${tool.description}`,
    };
  });
  return [...own, ...carriers];
}

/** One body of two, where the first rides the second. The first speaks and looks, and the second drives. */
export function combine(rider: Equipped, carrier: Equipped): Equipped {
  const both = [rider, carrier];
  const states = new Map<Equipped, RobotState>();
  const speaker = both.find(({ hasSpeaker, ownVoice }) => hasSpeaker || ownVoice);

  /** Each reports only itself, and only one is given the sound. */
  function viewFor(body: Equipped, timeline: Timeline): Timeline {
    return {
      ...timeline,
      on(topics, listener, signal) {
        const isDeaf = body !== speaker && [topics].flat().every((topic) => topic.startsWith("audio."));
        if (!isDeaf) timeline.on(topics, listener, signal);
      },
      publish(topic, data, origin) {
        if (topic !== "robot.moved") return timeline.publish(topic, data, origin);
        const own = data as RobotState;
        states.set(body, own);
        const [above = own, below = own] = both.map((one) => states.get(one));
        timeline.publish("robot.moved", { ...above, pose: below.pose, path: below.path }, origin);
      },
    };
  }

  const arms = Object.assign({}, ...both.toReversed().map((body) => (hasArms(body) ? body.arms : {})));
  const all = (act: (body: Equipped) => unknown): Promise<void> =>
    Promise.all(both.map((body) => new Promise((resolve) => resolve(act(body))))).then(() => {});
  return {
    name: `${rider.name} on ${carrier.name}`,
    tools: toolsOf(rider, carrier),
    fullDuplex: (speaker ?? rider).fullDuplex,
    hasSpeaker: speaker?.hasSpeaker,
    ownVoice: speaker?.ownVoice,
    showPage: rider.showPage ?? carrier.showPage,
    ...(both.some(hasArms) && { arms }),
    ...(both.some(({ dropLink }) => dropLink) && { dropLink: () => void all((body) => body.dropLink?.()) }),
    async start(scope) {
      // The carrier's sensors open first, so that the rider's microphone is the one that is heard.
      for (const body of both.toReversed())
        await body.start?.({ ...scope, timeline: viewFor(body, scope.timeline) });
    },
    halt: () => all((body) => body.halt()),
    close: async () => void (await Promise.allSettled(both.map((body) => body.close?.()))),
  };
}
