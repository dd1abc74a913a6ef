import type { BodyState, Equipped } from "../../contracts/body.ts";
import { reportBody } from "../../contracts/rosters.ts";
import type { RobotState } from "../../contracts/scene.ts";
import type { Entity } from "../../contracts/world.ts";
import type { Timeline } from "../../core/timeline.ts";
import { type Scope, type Tool, ToolFailure } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import type { Pose } from "../../math/geometry.ts";
import { radians } from "../../math/space.ts";
import { baseTools } from "./base.ts";
import type { Driver, DriverSetup, Reporter } from "./driver.ts";
import { expressionTools, gestureWhileSpeaking, glances } from "./expression.ts";
import { createFence } from "./fence.ts";
import { glanceWhileThinking } from "./glance.ts";
import { DIRECTIONS, headOf, headTools } from "./head.ts";
import type { CommonSettings } from "./settings.ts";
import { type Atlas, inRoom, type Surroundings } from "./targets.ts";

export interface BodySetup extends DriverSetup {
  /** It is asked only once the session has started. */
  world(): Atlas;
}

const ORIGIN: Pose = { x: 0, y: 0, yawRad: 0 };
/** How far along its line of sight a named position of the head is taken to be. */
const SIGHT_M = 2;

function configuredPlaces({ places, positions }: CommonSettings, pose: Pose, eyesM: number): Entity[] {
  const stands = Object.entries(places).map(
    ([id, { x, y, yawDeg, radiusM }]): Entity => ({
      id,
      kind: "place",
      label: id,
      position: { x, y, z: 0 },
      radiusM,
      standAt: { x, y, yawRad: radians(yawDeg) },
    }),
  );
  const sights = Object.entries(positions)
    .filter(([id]) => !Object.hasOwn(DIRECTIONS, id) && !Object.hasOwn(places, id))
    .map(([id, position]): Entity => {
      const { panRad, tiltRad } = headOf(position);
      const [x, y, z] = [Math.cos(panRad), Math.sin(panRad), Math.tan(tiltRad)].map((part) => SIGHT_M * part);
      return {
        id,
        kind: "place",
        label: id,
        towards: inRoom(pose, { x: x ?? 0, y: y ?? 0, z: eyesM + (z ?? 0) }),
      };
    });
  return [...stands, ...sights];
}

/** Makes a body of a driver. */
export function assemble(
  driver: Driver,
  settings: CommonSettings,
  setup: Omit<BodySetup, "hears" | "notify">,
): Equipped {
  const { phrases, limits, world } = setup;
  const { head, base, arms, fullDuplex, hasSpeaker, ownVoice, showPage, dropLink } = driver;
  const name = settings.name ?? driver.name;
  const running = new Set<AbortController>();
  let state: BodyState = { body: name, status: "live" };
  let timeline: Timeline | undefined;
  let closing: Promise<void> | undefined;

  const pose = (): Pose => base?.pose() ?? timeline?.latest("robot.moved")?.data.pose ?? ORIGIN;
  const around: Surroundings = { phrases, world, pose };
  /** An attached device knows only what its session has told it, and its own settings. */
  const barred = (): Entity[] =>
    [...limits.offLimits, ...(world().offLimits ?? [])].flatMap(
      (id) => world().get(id) ?? configuredPlaces(settings, ORIGIN, 0).filter((place) => place.id === id),
    );
  const brake = (key: string): void => {
    for (const run of running) run.abort(new ToolFailure(phrase(phrases, key)));
  };

  function guarded(tool: Tool): Tool {
    return {
      ...tool,
      async run(args, scope) {
        if (state.status !== "live") throw new ToolFailure(phrase(phrases, "linkLost"));
        const own = new AbortController();
        running.add(own);
        try {
          const value = await tool.run(args, {
            ...scope,
            signal: AbortSignal.any([scope.signal, own.signal]),
          });
          own.signal.throwIfAborted();
          return value;
        } catch (error) {
          throw own.signal.reason ?? error;
        } finally {
          running.delete(own);
        }
      },
    };
  }

  function reporterFor({ timeline, signal }: Scope): Reporter {
    const change = (next: Partial<BodyState>): void => {
      const before = JSON.stringify(state);
      state = { ...state, ...next };
      if (!signal.aborted && before !== JSON.stringify(state)) reportBody(timeline, state);
    };
    let last = { json: "", at: -Infinity };
    return {
      moved(atMs = setup.clock.now()) {
        if (signal.aborted || !(head ?? base)) return;
        const now: RobotState = {
          pose: pose(),
          head: head?.read() ?? DIRECTIONS.ahead,
          gripper: inRoom(pose(), { x: 0, y: 0, z: 0 }),
        };
        const json = JSON.stringify(now, (_, value) =>
          typeof value === "number" ? value.toFixed(3) : value,
        );
        if (json === last.json) return;
        // Two sensors' readings may cross on the way.
        last = { json, at: Math.max(last.at, Math.min(atMs, setup.clock.now())) };
        timeline.publish("robot.moved", now, { source: name, at: last.at });
      },
      lost(reason) {
        change({ status: "lost", reason });
        brake("linkLost");
      },
      live: () => change({ status: "live", reason: undefined }),
      halt(key) {
        if (!signal.aborted && !closing)
          timeline.publish("halt.requested", { reason: phrase(phrases, key) }, { source: name });
      },
      health: change,
    };
  }

  const tools = [
    ...(head ? headTools(head, around, settings) : []),
    ...(base ? baseTools(base, around, limits, createFence(base, phrases, barred)) : []),
    ...expressionTools(driver, around),
    ...(driver.tools ?? []),
  ];
  return {
    name,
    fullDuplex,
    hasSpeaker,
    ownVoice,
    showPage,
    dropLink: dropLink?.bind(driver),
    ...(arms && { arms }),
    tools: tools.map(guarded),
    async start(scope) {
      timeline = scope.timeline;
      const report = reporterFor(scope);
      reportBody(timeline, state);
      await driver.start(scope, report);
      report.moved();
      const entities = configuredPlaces(settings, pose(), head?.heightM ?? 0);
      if (entities.length > 0) timeline.publish("world.told", { entities }, { source: name });
      if (glances(driver)) glanceWhileThinking(scope, () => state.status === "live");
      if (driver.gesture) gestureWhileSpeaking(scope, () => state.status === "live");
    },
    halt() {
      try {
        // What is lost cannot be told. Its driver stops it on connecting again.
        return state.status === "live" && !closing ? driver.halt() : undefined;
      } finally {
        brake("halted");
      }
    },
    close() {
      closing ??= driver.close();
      return closing;
    },
  };
}
