import { z } from "zod";
import type { Cell } from "../../contracts/boards.ts";
import type { Command, Hands } from "../../contracts/teamwork.ts";
import type { Body } from "../../core/part.ts";
import { defineTool, type Scope, ToolFailure } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { createChance } from "../../math/chance.ts";
import { createSense } from "../kit/sensing.ts";
import "../../contracts/topics.ts";
import { type Layout, startOf, tileAt } from "./layout.ts";
import { DIRECTIONS, facing, stepTowards } from "./routes.ts";
import { type Action, advance, isReady, isSameCell, plus, STAY } from "./rules.ts";
import { createStations } from "./stations.ts";

export interface KitchenOptions {
  layout: Layout;
  /** The language's teamwork.yaml. */
  phrases: Phrases;
  seed: number;
}

const TICK_MS = 250;
const KEYS = {
  up: [0, -1],
  right: [1, 0],
  down: [0, 1],
  left: [-1, 0],
  interact: "interact",
} satisfies Record<string, Action>;
/** A cook who has reached no new cell for this many ticks gives up. */
const STUCK_TICKS = 16;
const QUEUED_KEYS = 2;
/** The person counts as at work for this many ticks after they last did something. */
const ACTIVE_TICKS = 2;
const [ROBOT_COOK, PERSON_COOK] = [0, 1];

/** Overcooked-AI's kitchen for a robot and a person. The robot's body is the first player. */
export function createKitchen({ layout, phrases, seed }: KitchenOptions): Body & { hands: Hands } {
  const stations = createStations(layout, phrases);
  const chance = createChance(seed);
  const served: Record<string, number> = {};
  const keys: Action[] = [];
  /** What each cook's errand wants of the next tick. */
  const wanted: (Action | undefined)[] = [];
  const jostled = [false, false];
  let state = startOf(layout);
  let score = 0;
  let tick = Promise.withResolvers<void>();
  let robotErrand: Command | undefined;
  let isPlayed = false;
  let isStopped = false;
  let brake = new AbortController();
  const cook = (index: number) => state.players[index] as (typeof state.players)[number];
  const failure = (key: string): ToolFailure => new ToolFailure(phrase(phrases, `kitchen.${key}`));

  function freeWays(index: number): Cell[] {
    const isFree = (cell: Cell): boolean =>
      tileAt(layout, cell) === " " && !isSameCell(cell, cook(1 - index).position);
    return DIRECTIONS.filter((way) => isFree(plus(cook(index).position, way)));
  }

  /** Takes one tick. An action that is cancelled before it is not taken. */
  async function act(index: number, action: Action, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    wanted[index] = action;
    const withdraw = (): void => void wanted.fill(undefined, index, index + 1);
    signal.addEventListener("abort", withdraw);
    await tick.promise;
    signal.removeEventListener("abort", withdraw);
    signal.throwIfAborted();
  }

  /** A cook who is walked into, or waited for, steps aside. */
  function aside(index: number): Action | undefined {
    const staysPut = index === PERSON_COOK ? isPlayed : isStopped;
    return !jostled[index] || staysPut || chance.happens(0.3) ? undefined : chance.pick(freeWays(index));
  }

  /** The robot leaves a station free when it has used it, if one step will do that. */
  async function standClear(signal: AbortSignal): Promise<void> {
    const isClear = (cell: Cell): boolean =>
      DIRECTIONS.every((way) => " X".includes(tileAt(layout, plus(cell, way))));
    const way = freeWays(ROBOT_COOK).find((one) => isClear(plus(cook(ROBOT_COOK).position, one)));
    if (way) await act(ROBOT_COOK, way, signal);
  }

  /** The robot does not step where the person is, or where they are heading. */
  function isInTheWay(action: Action, isWalking: boolean): boolean {
    if (action === "interact" || isSameCell(action, STAY)) return false;
    const next = plus(cook(ROBOT_COOK).position, action);
    const { position, orientation } = cook(PERSON_COOK);
    const isAhead =
      isWalking && tileAt(layout, next) === " " && isSameCell(next, plus(position, orientation));
    return isAhead || isSameCell(next, position);
  }

  async function visit(
    index: number,
    id: string | undefined,
    signal: AbortSignal,
    onTick: () => void,
  ): Promise<void> {
    const station = stations.all.find((one) => one.id === id);
    if (!station) throw failure("noStation");
    const trodden = new Set<string>();
    for (let ticks = 0; ticks < STUCK_TICKS; ticks++) {
      const { position, orientation, held } = cook(index);
      const towards = facing(position, station.cell);
      const soup = state.items[station.cell.join()];
      const isCooking = held?.name === "dish" && soup?.name === "soup" && soup.tick >= 0 && !isReady(soup);
      const there = towards && (isSameCell(towards, orientation) ? (isCooking ? STAY : "interact") : towards);
      const action = there ?? stepTowards(layout, position, station.cell, cook(1 - index).position);
      if (!action) break;
      if (isCooking || !trodden.has(position.join())) ticks = 0;
      trodden.add(position.join());
      await act(index, action, signal);
      if (action === "interact") return;
      onTick();
    }
    throw failure("blocked");
  }

  /** Fetches the thing unless it is in the hand, and takes it to the target. With no thing, it uses the target. */
  async function errand(
    index: number,
    { object, source, target }: Command,
    signal: AbortSignal,
    sense: (progress: number) => void,
  ): Promise<void> {
    const holds = (): string | undefined => stations.wordFor(cook(index).held);
    if (object && holds() !== object) {
      if (holds()) throw failure("handsFull");
      await visit(index, source, signal, () => sense(0.25));
      if (holds() !== object) throw failure("gone");
    }
    await visit(index, target, signal, () => sense(0.75));
    if (object && holds() === object) throw failure("refused");
  }

  function publish({ timeline }: Scope): void {
    timeline.publish("board.changed", stations.board(state, score), { source: "kitchen" });
  }

  async function play(scope: Scope): Promise<void> {
    const { clock, timeline, signal } = scope;
    let [seen, idleTicks, yields] = ["", ACTIVE_TICKS + 1, false];
    for (;;) {
      const entities = stations.entities(state, { ...served });
      const facts = JSON.stringify(entities.map((entity) => entity.facts));
      if (facts !== seen)
        timeline.publish("objects.seen", { entities, inspected: [], simulated: true }, { source: "kitchen" });
      seen = facts;
      const ticked = tick;
      tick = Promise.withResolvers();
      ticked.resolve();
      await clock.sleep(TICK_MS, signal);

      const halted = timeline.latest("halt.changed")?.data.halted;
      const actions = [ROBOT_COOK, PERSON_COOK].map((index): Action => {
        const own = wanted[index] ?? (index === PERSON_COOK ? keys.shift() : undefined);
        if (index === ROBOT_COOK && halted) return STAY;
        return own === "interact" ? own : (aside(index) ?? own ?? STAY);
      });
      const hadYielded = yields;
      yields = isInTheWay(actions[ROBOT_COOK] ?? STAY, idleTicks === 0 && !hadYielded);
      if (yields) actions[ROBOT_COOK] = STAY;
      if (yields && !hadYielded) timeline.publish("work.mishap", { kind: "near" }, { source: "kitchen" });
      const isAtWork = wanted[PERSON_COOK] !== undefined || actions[PERSON_COOK] !== STAY;
      wanted.length = 0;
      const before = state;
      const result = advance(layout, state, actions);
      state = result.state;
      score += result.reward;
      for (const word of result.served.map(stations.wordFor))
        served[word ?? ""] = (served[word ?? ""] ?? 0) + 1;
      if (result.collided && !jostled[0])
        timeline.publish("work.mishap", { kind: "contact" }, { source: "kitchen" });
      jostled.fill(result.collided);
      jostled[PERSON_COOK] ||= yields && !isAtWork;
      const wasActive = idleTicks <= ACTIVE_TICKS;
      idleTicks = isAtWork ? 0 : idleTicks + 1;
      if (wasActive !== idleTicks <= ACTIVE_TICKS)
        timeline.publish("partner.moved", { active: !wasActive }, { source: "kitchen" });
      if (JSON.stringify(before) !== JSON.stringify(state)) publish(scope);
    }
  }

  const id = z.string().max(80);
  const carry = defineTool({
    name: "carry",
    description: "Take something from one station to another, or with no object use the station",
    input: z.strictObject({ object: id.optional(), source: id.optional(), target: id }),
    claims: ["base", "arm"],
    internal: true,
    resume: (args) => args,
    async run(args, run) {
      const sense = createSense(run, "kitchen");
      robotErrand = { verb: "carry", ...args };
      const signal = AbortSignal.any([run.signal, brake.signal]);
      isStopped = false;
      try {
        await errand(ROBOT_COOK, robotErrand, signal, (share) => sense(share, 1));
        await standClear(signal);
      } finally {
        robotErrand = undefined;
      }
    },
  });

  return {
    name: "kitchen",
    fullDuplex: true,
    tools: [carry],
    halt() {
      isStopped = true;
      brake.abort("halted");
      brake = new AbortController();
    },
    start(scope) {
      scope.timeline.on(
        "board.played",
        ({ data }) => {
          isPlayed = true;
          if ("key" in data && keys.length < QUEUED_KEYS) keys.push(KEYS[data.key]);
        },
        scope.signal,
      );
      scope.timeline.on("work.stopped", () => (isStopped = true), scope.signal);
      publish(scope);
      play(scope).catch(() => tick.resolve());
    },
    hands: {
      see: () => stations.entities(state, { ...served }),
      believedId: (own) => own,
      watchRobot: () => ({
        isMoving: robotErrand !== undefined,
        object: stations.wordFor(cook(ROBOT_COOK).held),
      }),
      lookAlike: (object) => ({ onion: "tomato", tomato: "onion" })[object],
      perform(command, signal) {
        const box = stations.all.find(
          ({ kind, reach }) => kind === `${command.object}-box` && reach !== "robot",
        );
        return errand(PERSON_COOK, { ...command, source: command.source ?? box?.id }, signal, () => {}).then(
          () => true,
          () => false,
        );
      },
    },
  };
}
