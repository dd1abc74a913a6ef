import {
  alarmLevelOf,
  type ChunkReport,
  type Estimator,
  isAlarm,
  isUnfamiliar,
  type Observation,
  type Policy,
  type Sighting,
  type Thresholds,
} from "../../contracts/arm.ts";
import type { Skill } from "../../contracts/skill-file.ts";
import type { Mishap } from "../../contracts/teamwork.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import { ToolFailure, type ToolScope } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { createChunks } from "./chunks.ts";
import type { Limb, Target } from "./limb.ts";
import { askPerson } from "./question.ts";
import { confidenceOf, type Uncertainty } from "./uncertainty.ts";

export const WHEN_UNSURE = ["ask", "replan", "continue"] as const;

/** A skill with its policy at hand. */
export interface ReadySkill extends Skill {
  policy: Policy;
  /** Changes with whatever would change its uncertainty. */
  key: string;
  /** A threshold holds only for the estimator that it was set with. */
  thresholds: Record<Estimator, Thresholds>;
}

export interface AttemptSetup {
  skill: ReadySkill;
  limb: Limb;
  object?: string;
  target?: string;
  /** The object in words. */
  named: string;
  phrases: Phrases;
  whenUnsure: (typeof WHEN_UNSURE)[number];
  locate(): Sighting | undefined;
  observe(): Observation;
}

/** A thing must stay where it was wanted for this long, since a poor grip gives way. */
const SETTLED_MS = 600;
/** An unfamiliar scene is remarked on once it has lasted this many chunks, since a failure passes through it sooner. */
const STRANGE_CHUNKS = 3;
const ORIGIN = { source: "executor" };
const rounded = (value: number): number => Math.round(value * 1e4) / 1e4;

/** Runs one skill's policy until its test of success is met. However it ends, the arm has stopped. */
export async function attempt(setup: AttemptSetup, scope: ToolScope): Promise<void> {
  const { skill, limb, object, phrases, whenUnsure, locate } = setup;
  const { clock, timeline } = scope;
  const say = (key: string): string => phrase(phrases, key, { object: setup.named });
  const tickMs = 1000 / skill.rateHz;
  const wanted = skill.holds === "after" ? ROBOT : setup.target;
  const recent: Uncertainty[] = [];
  let activeMs = 0;
  let settledMs = 0;
  let wasHeld = false;
  /** What seems to be going wrong, until that has been dealt with. It asks once in a run. */
  let doubt: string | undefined;
  let strange = 0;
  let hasRemarked = false;
  let mayDoubt = whenUnsure !== "continue";

  function onChunk(steps: readonly Target[], own: Uncertainty | undefined): void {
    if (own) recent.push(own);
    const alike = recent.filter(({ by }) => by === own?.by).slice(-skill.smoothing);
    const value = alike.reduce((sum, one) => sum + one.value, 0) / alike.length;
    const thresholds = own ? skill.thresholds[own.by] : {};
    // A policy never says how far it has come, so this goes by the time.
    const progress = rounded(1 - Math.exp((-4 * activeMs) / skill.timeoutMs));
    const path = [{ tool: limb.tool, grip: limb.goal.grip }, ...steps].map(({ tool, grip }) =>
      [...tool.position, grip].map(rounded),
    );
    const uncertainty = own && { by: own.by, value: rounded(value), ...thresholds };
    const chunk: ChunkReport = { skill: skill.key, arm: limb.name, progress, path, uncertainty };
    const isUnsure = isAlarm(chunk);
    const isHidden = (locate()?.visible ?? 1) < 0.2 && !wasHeld;
    if (isUnsure && mayDoubt) doubt = isHidden ? "sight" : own?.about;
    strange = isUnfamiliar(chunk) ? strange + 1 : 0;
    const remarks = strange === STRANGE_CHUNKS && !isUnsure && !hasRemarked;
    hasRemarked ||= remarks || isUnsure;
    const unfamiliar = remarks ? say(isHidden ? "unfamiliar.sight" : "unfamiliar") : undefined;
    scope.progress(progress, { chunk });
    const level = alarmLevelOf(thresholds);
    const confidence = level === undefined ? undefined : confidenceOf(value, level);
    timeline.publish(
      "work.sensed",
      { progress, confidence, unfamiliar, unsure: isUnsure, paused: isUnsure && mayDoubt },
      ORIGIN,
    );
  }

  const chunks = createChunks({ ...setup, policy: skill.policy, onChunk }, scope);
  function mishap(kind: Mishap): ToolFailure {
    timeline.publish("work.mishap", { kind, object }, ORIGIN);
    return new ToolFailure(say(kind), { retry: true });
  }

  async function resolveDoubt(): Promise<void> {
    const reason = say(`unsure.${doubt}`);
    [doubt, mayDoubt] = [undefined, false];
    limb.hold();
    chunks.drop();
    if (whenUnsure === "replan") throw new ToolFailure(reason);
    if (!(await askPerson(`${reason} ${say("goOn")}`, scope)))
      throw new ToolFailure(say("left"), { retry: false });
  }

  function isSeenDone(): boolean {
    const at = locate()?.at;
    if (at === PERSON && wanted !== PERSON) throw new ToolFailure(say("taken"));
    if (wasHeld && at !== undefined && at !== ROBOT && at !== wanted) throw mishap("slip");
    wasHeld ||= at === ROBOT;
    settledMs = at === wanted ? settledMs + tickMs : 0;
    return settledMs >= SETTLED_MS;
  }

  try {
    while (activeMs < skill.timeoutMs) {
      if (doubt) await resolveDoubt();
      if (await limb.waitUntilClear(scope)) chunks.drop();
      const startMs = clock.now();
      const target = await chunks.next(tickMs);
      if (!target || doubt) continue;
      await limb.step(target, tickMs, scope);
      activeMs += clock.now() - startMs;
      if (skill.success === "detector" && isSeenDone()) return;
    }
  } finally {
    chunks.drop();
    limb.hold();
  }
  if (skill.success === "detector")
    throw skill.holds === "after" ? mishap("missedGrab") : new ToolFailure(say("notDone"), { retry: true });
  if (skill.success === "person" && !(await askPerson(say("didItWork"), scope)))
    throw new ToolFailure(say("notDone"), { retry: true });
}
