import { Box3 } from "three";
import { expect, test } from "vitest";
import type { Layout, Placement } from "../../src/contracts/scene.ts";
import { createContents } from "./contents.ts";
import { clearDistance, dotsAlong } from "./floor-geometry.ts";
import { lookUp } from "./models/catalogue.ts";
import { FURNITURE } from "./models/furniture.ts";
import { paintOf } from "./models/palette.ts";
import { THINGS } from "./models/things.ts";
import { restMs } from "./pace.ts";

const position = { x: 1, y: 1, z: 0.5 };

function layoutWith(labels: string[]): Layout {
  const size = { widthM: 1, depthM: 0.6, heightM: 0.9, surfaceM: 0.5, yawRad: 0 };
  return {
    widthM: 8,
    depthM: 6,
    walls: [{ x: 4, y: 1, widthM: 0.2, depthM: 2, heightM: 2 }],
    rooms: [],
    furniture: labels.map((label) => ({ id: label, label, ...position, ...size })),
    person: { x: 2, y: 2, yawRad: 0 },
    robot: { radiusM: 0.25, headHeightM: 1.2, fieldOfViewRad: 2, sightM: 3 },
  };
}

test("a label finds its model by its ending, in any case and number", () => {
  expect(lookUp(THINGS, "Small coffee-cups")).toBe(lookUp(THINGS, "cup"));
  expect(lookUp(THINGS, "glasses")).not.toBe(lookUp(THINGS, "glass"));
  expect(lookUp(FURNITURE, "shelf 2")).toBe(lookUp(FURNITURE, "shelf"));
  expect(lookUp(THINGS, "constructor")).toBeUndefined();
});

test.each(["red", "Dark Green", "#c80", "plaid", "constructor", ""])(
  "the colour %j has a paint",
  (colour) => {
    expect(paintOf(colour)).toMatch(/^#[\da-f]{6}$/);
  },
);

test.each(["on", "off"] as const)("every model, and the plain ones, can be built when %s", (state) => {
  const labelsOf = (catalogue: object) => [
    ...Object.keys(catalogue).map((key) => key.split(", ")[0] ?? ""),
    "zorb",
  ];
  const contents = createContents(layoutWith(labelsOf(FURNITURE)));
  contents.arrange([
    ...labelsOf(FURNITURE).map((label): Placement => ({ id: label, kind: "place", label, state, position })),
    ...labelsOf(THINGS).map(
      (label): Placement => ({ id: `a ${label}`, kind: "thing", label, state, position }),
    ),
  ]);
  const items = [...contents.items.values()];
  expect(items.filter(({ shape }) => !(shape.max.z > 0)).map(({ id }) => id)).toEqual([]);
  expect(items.filter(({ plain }) => plain).map(({ id }) => id)).toEqual(["zorb", "a zorb"]);
});

test("a thing is hidden while its container is shut, and follows the gripper when held", () => {
  const contents = createContents(layoutWith(["fridge"]));
  function milkAt(at: string, state: "open" | "closed") {
    contents.arrange([
      { id: "fridge", kind: "place", label: "fridge", form: "container", state, position },
      { id: "milk", kind: "thing", label: "milk", at, position },
    ]);
    return contents.items.get("milk")?.object;
  }
  expect(milkAt("fridge", "closed")?.visible).toBe(false);
  expect(milkAt("fridge", "open")?.visible).toBe(true);
  expect(contents.carry({ x: 5, y: 4, z: 1 })).toEqual(new Box3());
  const held = milkAt("robot", "closed");
  contents.carry({ x: 5, y: 4, z: 1 });
  expect(held).toMatchObject({ visible: true, position: { x: 5, y: 4, z: 1 } });
});

test("a path's dots stay put as it is driven, and the view ends at walls", () => {
  const rest = [
    { x: 2, y: 0 },
    { x: 2, y: 1 },
  ];
  const [whole, later] = [
    dotsAlong([{ x: 0, y: 0 }, ...rest], 0.5),
    dotsAlong([{ x: 1, y: 0 }, ...rest], 0.5),
  ];
  expect(later).toEqual(whole.slice(0, 4));
  expect(clearDistance(layoutWith([]), { x: 1, y: 1 }, 0)).toBeCloseTo(2.9);
  expect(clearDistance(layoutWith([]), { x: 1, y: 3 }, 0)).toBeCloseTo(7);
});

test("quick frames never rest, and slow ones rest longest while the robot hears or thinks", () => {
  expect([restMs(5, true), restMs(40, false), restMs(40, true)]).toEqual([0, 120, 280]);
});
