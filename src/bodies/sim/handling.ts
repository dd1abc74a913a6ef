import { type Operation, PERSON, ROBOT, type State } from "../../contracts/world.ts";
import type { Position } from "../../math/geometry.ts";
import type { Action, Actions } from "./action.ts";
import type { Item } from "./contents.ts";
import { holderFor, positionFor } from "./destinations.ts";
import { dock, siteOf } from "./driving.ts";
import { floorSite, serves } from "./sites.ts";
import { isShut, type Stage } from "./stage.ts";

const CONTACT_MS = 400;
const OPERATIONS: Record<Operation, { state: State; cannot: string }> = {
  on: { state: "on", cannot: "cannotSwitch" },
  off: { state: "off", cannot: "cannotSwitch" },
  open: { state: "open", cannot: "cannotOpen" },
  close: { state: "closed", cannot: "cannotClose" },
};

/** Gets within reach of an item, by a child run if that takes a drive. */
async function approach(action: Action, item: Item): Promise<void> {
  const { stage, scope } = action;
  const site = siteOf(stage, item);
  if (!site) return;
  if (!serves(stage.layout, stage.joints.pose, site)) await scope.step("go", { target: item.entity.id });
  await dock(action, item, site);
  scope.progress(0.7);
}

async function unshut({ scope }: Action, holder: Item | undefined): Promise<void> {
  if (holder && isShut(holder)) await scope.step("operate", { action: "open", object: holder.entity.id });
}

/** Reaches out, makes a change and draws back. An injected failure takes the change's place. */
async function touch(
  action: Action,
  item: Item,
  at: Position | undefined,
  slipKey: string,
  changes: Parameters<Stage["change"]>[1],
): Promise<void> {
  const { stage, motion, scope } = action;
  if (at) await motion.reachFor(at);
  await motion.pause(CONTACT_MS);
  scope.signal.throwIfAborted();
  const slipped = action.slips();
  if (!slipped) {
    const { at: from, position } = item.entity;
    if (changes.at === ROBOT && from) item.origin = { at: from, position };
    stage.change(item, changes);
    scope.progress(0.9);
  }
  await motion.tuck();
  if (slipped) throw stage.failure(slipKey, { object: item }, { retry: true });
}

function portable(stage: Stage, id: string): Item {
  const item = stage.find(id);
  if (!item.portable) throw stage.failure("cannotCarry", { object: item });
  return item;
}

async function hold({ stage, scope }: Action, thing: Item): Promise<void> {
  if (thing !== stage.held()) await scope.step("pick", { object: thing.entity.id });
  scope.progress(0.4);
}

/** Whether putting a thing at `target`, or down if there is none, would change nothing. */
function isAlreadyAt(stage: Stage, thing: Item, target?: Item): boolean {
  const { at = ROBOT } = thing.entity;
  if (at === ROBOT) return false;
  if (!target) return at !== PERSON;
  return at === target.entity.id || (at !== PERSON && stage.items.get(at)?.entity.at === target.entity.id);
}

export const HANDLING: Actions<"pick" | "place" | "hand_over" | "operate"> = {
  async pick({ object }, action) {
    const { stage } = action;
    const thing = portable(stage, object);
    const held = stage.held();
    if (held === thing) return { holding: object };
    if (held) {
      const args = { object: held.entity.id, ...(held.origin && { target: held.origin.at }) };
      throw stage.failure("gripperFull", { held }, { remedy: [{ tool: "place", args }] });
    }
    await approach(action, thing);
    await unshut(action, stage.items.get(thing.entity.at ?? ""));
    await touch(action, thing, thing.entity.position, "pickSlipped", { at: ROBOT });
    return { holding: object };
  },

  async place({ object, target: targetId }, action) {
    const { stage, scope } = action;
    const thing = portable(stage, object);
    const target = targetId === undefined || targetId === object ? undefined : stage.find(targetId);
    if (isAlreadyAt(stage, thing, target)) return { at: thing.entity.at };

    await hold(action, thing);
    const holder = holderFor(stage, target);
    if (holder?.entity.id === PERSON) return scope.step("hand_over", { object });
    if (holder && !holder.site) await scope.step("go", { target: holder.entity.id });
    const position = holder && positionFor(stage, thing, holder, target);
    if (!holder || !position) throw stage.failure("nowhereToPut", { object: thing });

    if (holder.site) await approach(action, holder);
    else await dock(action, holder, floorSite(position));
    await unshut(action, holder);
    await touch(action, thing, position, "placeSlipped", { at: holder.entity.id, position });
    return { at: holder.entity.id };
  },

  async hand_over({ object }, action) {
    const { stage, motion } = action;
    const thing = portable(stage, object);
    if (thing.entity.at === PERSON) return { at: PERSON };
    const person = stage.find(PERSON);
    await hold(action, thing);
    await approach(action, person);
    const position = positionFor(stage, thing, person) ?? person.entity.position;
    await touch(action, thing, position, "handOverSlipped", { at: PERSON, position });
    await motion.glance(person.entity.position);
    return { at: PERSON };
  },

  async operate({ action: operation, object }, action) {
    const { stage } = action;
    const item = stage.find(object);
    const { state, cannot } = OPERATIONS[operation];
    if (!item.states.includes(state)) throw stage.failure(cannot, { object: item });
    if (item.entity.state === state) return { state };

    await approach(action, item);
    await unshut(action, stage.items.get(item.entity.at ?? ""));
    const handle = item === stage.held() ? undefined : (item.site ?? item.entity.position);
    await touch(action, item, handle, "operateSlipped", { state });
    return { state };
  },
};
