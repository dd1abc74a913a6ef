// A simulated moment as a planner would see it.

import { solidsOf } from "../src/bodies/table/picture.ts";
import type { TableSpec } from "../src/bodies/table/spec.ts";
import { Tabletop } from "../src/bodies/table/tabletop.ts";
import { bareTableOf } from "../src/bodies/table/workbench/benchtop.ts";
import { CARD_SHARE } from "../src/bodies/table/workbench/disturbances.ts";
import { HEAD } from "../src/bodies/table/workbench/mjcf.ts";
import type { Solid, TableBoard } from "../src/contracts/boards.ts";
import type { Facts } from "../src/features/teamwork/facts.ts";
import { renderBoard } from "../src/features/teamwork/workspace-picture.ts";
import type { Chance } from "../src/math/chance.ts";
import { minus, plus, times, vec3 } from "../src/math/space.ts";

const LYING = [0, 0, 1, 0, 1, 0, -1, 0, 0];

function boardOf(layout: TableSpec, facts: Facts, chance: Chance): TableBoard {
  const table = new Tabletop({ ...layout, places: [...layout.places, bareTableOf(layout)] });
  for (const hand of Object.values(table.hands).filter(() => chance.happens(0.5)))
    Object.assign(hand, { x: chance.between(0, layout.widthM), y: chance.between(0.2, 1) * layout.depthM });
  for (const thing of table.things) {
    const at = String(facts.get(`${thing.id}.at`));
    const place = table.place(at);
    if (place) table.settle(thing, place);
    else thing.at = at;
    for (const { action } of layout.places)
      if (action && facts.get(`${thing.id}.${action.sets}`)) thing.marks.add(action.sets);
  }
  return table.board();
}

/** The table as the workbench's head would see it, with bottles fallen or behind the card where the facts say so. */
function benchOf(board: TableBoard, facts: Facts): Solid[] {
  return solidsOf(board).flatMap((solid) => {
    const { position, size, axes, thing } = solid;
    const bottle = facts.get(`${thing}.fallen`)
      ? { ...solid, axes: LYING, position: position.with(2, size[0] ?? 0) }
      : solid;
    const between = plus(vec3(position), times(minus(HEAD, vec3(position)), CARD_SHARE));
    const card: Solid = {
      shape: "box",
      size: [0.04, 0.04, 0.002],
      position: between,
      axes,
      rgb: [0.72, 0.55, 0.34],
    };
    return facts.get(`${thing}.hidden`) ? [bottle, card] : [bottle];
  });
}

/** A moment of an arm's pick is on the workbench. Half of the others are, so that the view does not give it away. */
export function renderTable(
  layout: TableSpec,
  facts: Facts,
  isPick: boolean,
  chance: Chance,
): Promise<string> {
  const board = boardOf(layout, facts, chance);
  return renderBoard(board, isPick || chance.happens(0.5) ? benchOf(board, facts) : undefined);
}
