import type { PlanStep } from "../../contracts/teamwork.ts";
import type { Topics } from "../../core/timeline.ts";
import type { Scope } from "../../core/tool.ts";
import { phrase, type Values } from "../../language/phrases.ts";
import { createLines } from "./lines.ts";
import { markOf } from "./marks.ts";
import { CHECK } from "./moves.ts";
import type { TeamWords } from "./wording.ts";

export interface NarratorSettings {
  intent: "speech" | "overlay" | "both" | "none";
  /** Off, it narrates every report from the executor. */
  gate: boolean;
  /** The executor's confidence below which the robot says that it is unsure. */
  unsureBelow: number;
}

export interface Scene {
  robot?: PlanStep;
  human?: PlanStep;
}

/** Says and shows what the robot is about to do, and what it would like the person to do. */
export interface Narrator {
  /** Settles when the robot's own step may begin. `constraint` is that step's, in words. */
  tell(scene: Scene, constraint?: string): Promise<void>;
  remind(human: PlanStep): void;
  /** The same step will be announced again, as for a second try. */
  forgetOwn(): void;
  /** A remark on the job as a whole. It is spoken unless the robot is silent or only shows. */
  remark(key: string, values?: Values): void;
}

type Intent = Omit<Topics["intent.given"], "runId">;

const RANKS = { doubt: 0, remark: 1, own: 2, request: 3 };
const ORIGIN = { source: "narrator" };

export function createNarrator(scope: Scope, words: TeamWords, settings: () => NarratorSettings): Narrator {
  const { timeline, signal } = scope;
  const { world, references, phrases } = words;
  const uses = (way: "speech" | "overlay"): boolean => [way, "both"].includes(settings().intent);
  const lines = createLines(scope);
  let scene: Scene = {};
  let isUnsure = false;
  let drawn = "[]";
  /** What the robot last said that it would do, and the things whose check it has asked for. */
  let lastOwn: PlanStep | undefined;
  const forewarned = new Set<string | undefined>();

  function draw(): void {
    const steps = uses("overlay") ? [scene.robot, scene.human].filter((step) => step !== undefined) : [];
    const key = JSON.stringify(steps.map(({ id, source }) => [id, source]));
    const marks = steps.flatMap((step) => markOf(step, world) ?? []);
    if (key !== drawn) timeline.publish("overlay.drawn", { marks, ...(uses("overlay") && scene) }, ORIGIN);
    drawn = key;
  }

  function give(intent: Intent, rank: number, isDue: () => boolean): Promise<void> {
    const onSaid = (runId?: number): void => timeline.publish("intent.given", { ...intent, runId }, ORIGIN);
    if (uses("speech"))
      return lines.say({ text: intent.text, rank, cutsIn: rank === RANKS.doubt, isDue, onSaid });
    if (uses("overlay")) onSaid();
    return Promise.resolve();
  }

  const own = ({ role, text }: PlanStep): string =>
    phrase(phrases, role === "joint" ? "together" : "will", { step: text });

  function announce(robot: PlanStep, constraint: string | undefined): Promise<void> {
    const isRepeat = robot.id !== lastOwn?.id && robot.text === lastOwn?.text && robot.role === "robot";
    lastOwn = robot;
    if (constraint) forewarned.add(robot.object);
    const request = constraint ? ` ${phrase(phrases, "please", { step: constraint })}` : "";
    const text = isRepeat && !constraint ? phrase(phrases, "again") : own(robot) + request;
    return give(
      { reason: "step", text, robot },
      RANKS.own,
      () => lastOwn === robot && scene.robot?.id === robot.id,
    );
  }

  /** Somebody who has the thing in their hand needs no telling. */
  const isAwaited = ({ id }: PlanStep): boolean => scene.human?.id === id && scene.human.status !== "running";

  function request(human: PlanStep): void {
    const check = (): string => (forewarned.delete(human.object) ? "isItRight" : "isRight");
    const values = { step: human.text, object: references.name(human.object ?? "") };
    const text = phrase(phrases, human.verb === CHECK ? check() : "please", values);
    void give({ reason: "step", text, human }, RANKS.request, () => isAwaited(human));
  }

  timeline.on(
    "work.sensed",
    ({ data: { confidence = 1, unsure = confidence < settings().unsureBelow, unfamiliar, paused } }) => {
      const { robot } = scene;
      if (!robot) return;
      if (paused) {
        isUnsure = true;
        timeline.publish("intent.given", { reason: "confidence", text: "", robot }, ORIGIN);
      } else if (!isUnsure && unsure) {
        isUnsure = true;
        const text = phrase(phrases, "unsure", {
          object: references.name(robot.object ?? robot.target ?? ""),
        });
        void give(
          { reason: "confidence", text, robot },
          RANKS.doubt,
          () => scene.robot !== undefined || scene.human !== undefined,
        );
      } else if (unfamiliar) {
        void give(
          { reason: "unfamiliar", text: unfamiliar, robot },
          RANKS.doubt,
          () => scene.robot?.id === robot.id && !isUnsure,
        );
      } else if (!settings().gate) {
        const update: Intent = { reason: "update", text: own(robot), robot };
        // Reports come faster than they can be spoken.
        if (lines.isQuiet) void give(update, RANKS.request, () => scene.robot?.id === robot.id);
        else timeline.publish("intent.given", update, ORIGIN);
      }
    },
    signal,
  );

  return {
    tell(next, constraint) {
      const before = scene;
      const { robot, human } = next;
      scene = next;
      draw();
      if (human && human.id !== before.human?.id && human.role !== "joint" && isAwaited(human))
        request(human);
      if (!robot || robot.id === before.robot?.id) return Promise.resolve();
      isUnsure = false;
      return announce(robot, constraint);
    },
    remind(human) {
      const text = phrase(phrases, "reminder", { step: human.text });
      void give({ reason: "idle", text, human }, RANKS.request, () => scene.human?.id === human.id);
    },
    forgetOwn() {
      scene = { human: scene.human };
      lastOwn = undefined;
    },
    remark(key, values) {
      let isSaid = false;
      const line = { text: phrase(phrases, key, values), rank: RANKS.remark, isDue: () => !isSaid };
      if (uses("speech")) void lines.say({ ...line, onSaid: () => (isSaid = true) });
      if (key === "finished") lastOwn = undefined;
    },
  };
}
