import type { Solid, TableBoard } from "../../contracts/boards.ts";
import { PERSON, ROBOT } from "../../contracts/world.ts";
import type { Point } from "../../math/geometry.ts";
import { apart, cross, lengthOf, minus, plus, times, type Vec3, vec3 } from "../../math/space.ts";
import { createTags, drawingOf, PARTNER_PAINT, VIEW } from "../kit/drawing.ts";
import { endsOf, type Lens, lensAt, type Outlines, outlinesOf } from "./perspective.ts";
import { BARE_TABLE, PERSONS_HAND_Z } from "./workbench/benchtop.ts";
import { HEAD } from "./workbench/mjcf.ts";

type Piece = Solid & { paint?: string };

const UPRIGHT = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const BOTTLE = { radiusM: 0.022, heightM: 0.085 };
const PAINT = { table: "#d9bd94", place: "#efe6d5", sign: "#ffe98a", thing: "#999" };
/** What lies no further forward of the camera than this is the robot's own head and torso. */
const OWN_M = 0.1;

function limb(from: Vec3, to: Vec3, radiusM: number, paint: string): Piece {
  const z = times(minus(to, from), 1 / (apart(from, to) || 1));
  const across = cross(z, [0, 0, 1]);
  const x = times(across, 1 / (lengthOf(across) || 1));
  const y = cross(z, x);
  return {
    shape: "capsule",
    size: [radiusM, apart(from, to) / 2],
    position: times(plus(from, to), 0.5),
    axes: ([0, 1, 2] as const).flatMap((row) => [x[row], y[row], z[row]]),
    rgb: [],
    paint,
  };
}

/** A palm, fingers and a forearm, which come in from the far edge. */
function handAt({ x, y }: Point): Piece[] {
  const at = (right: number, back: number): Vec3 => [x + right, y + back, PERSONS_HAND_Z];
  return [
    limb(at(0, 0.1), at(0, 0.4), 0.028, PARTNER_PAINT.person),
    limb(at(0, 0.06), at(0, 0.08), 0.038, PARTNER_PAINT.person),
    ...[-0.03, -0.01, 0.01, 0.03].map((right) =>
      limb(at(right, 0.04), at(1.3 * right, -0.015), 0.009, PARTNER_PAINT.person),
    ),
  ];
}

/** A table with no physics has only positions, so its things are upright bottles and its arm is one link. */
export function solidsOf({ things, hands, widthM }: TableBoard): Piece[] {
  const bottles = things.map(({ id, x, y, at }): Piece => {
    const liftM = at === ROBOT || at === PERSON ? PERSONS_HAND_Z - BOTTLE.heightM : 0;
    return {
      shape: "cylinder",
      size: [BOTTLE.radiusM, BOTTLE.heightM / 2],
      position: [x, y, liftM + BOTTLE.heightM / 2],
      axes: UPRIGHT,
      rgb: [],
      thing: id,
    };
  });
  const { x, y } = hands.robot;
  return [...bottles, limb([widthM / 2, -0.1, 0.12], [x, y - 0.03, 0.12], 0.012, PARTNER_PAINT.robot)];
}

const polygon = (points: readonly Point[], style: string): string =>
  `<polygon points="${points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ")}" ${style}/>`;

function sheet({ x, y, widthM, depthM }: Point & { widthM: number; depthM: number }): Vec3[] {
  const [left, right, near, far] = [x - widthM / 2, x + widthM / 2, y - depthM / 2, y + depthM / 2];
  return [
    [left, near, 0],
    [right, near, 0],
    [right, far, 0],
    [left, far, 0],
  ];
}

const shaded = ({ whole, end }: Outlines, paint: string): string =>
  `<g fill="${PAINT.thing}" stroke="#333">${polygon(whole, `fill="${paint}"`)}${polygon(end, 'fill="white" fill-opacity="0.25"')}</g>`;

/** A colour's last word is its hue. One that SVG does not know comes out grey. */
const hueOf = (colour = ""): string => /#?[a-z\d]+$/i.exec(colour)?.[0] ?? PAINT.thing;

/** As if it stood straight ahead. At the edge of a wide view an upright bottle would seem to have fallen. */
function unskewed(piece: Piece, lens: Lens, eye: Vec3): Outlines {
  const { whole, end } = outlinesOf({ ...piece, position: piece.position.with(0, eye[0]) }, lens);
  const shift = lens.project(vec3(piece.position)).x - VIEW.width / 2;
  const moved = ({ x, y }: Point): Point => ({ x: x + shift, y });
  return { whole: whole.map(moved), end: end.map(moved) };
}

/**
 * A table from the robot's head, as SVG. With the workbench's `solids`, whatever hides a thing from the head's camera
 * hides it here. A thing's name is on a tag below it, and a place's on a sign at its far edge.
 */
export function drawTable(board: TableBoard, solids?: readonly Solid[]): string {
  const { widthM, depthM, things, hands } = board;
  const top = sheet({ x: widthM / 2, y: depthM / 2, widthM, depthM });
  const spanM = Math.max(widthM, depthM);
  const eye: Vec3 = solids ? HEAD : [widthM / 2, -0.15 * spanM, 0.5 * spanM + 0.3];
  const lens = lensAt(eye, top);
  const tag = createTags();
  const places = board.places.filter(({ id }) => id !== BARE_TABLE);
  const signs = places.map(({ label, x, y, depthM: deep }) => {
    const edge = lens.project([x, y + deep / 2, 0]);
    return tag(label, edge.x, edge.y - 25, PAINT.sign);
  });

  const tags: string[] = [];
  const pieces: Piece[] = [...(solids ?? solidsOf(board)), ...handAt(hands.person)];
  const standing = pieces
    .filter((piece) => endsOf(piece).some(([, , z]) => z > 0))
    .filter((piece) => endsOf(piece).some(([, y]) => y > eye[1] + OWN_M))
    .map((piece) => {
      const thing = things.find(({ id }) => id === piece.thing);
      const awayM = apart(eye, vec3(piece.position));
      const paint = piece.paint ?? `rgb(${piece.rgb.map((share) => Math.round(255 * share)).join()})`;
      if (!thing) return { awayM, body: shaded(outlinesOf(piece, lens), paint) };
      const outlines = unskewed(piece, lens, eye);
      const foot = Math.max(...outlines.whole.map(({ y }) => y));
      const text = thing.marks.length > 0 ? `${thing.label} ✓` : thing.label;
      tags.push(tag(text, lens.project(vec3(piece.position)).x, foot));
      return { awayM, body: shaded(outlines, hueOf(thing.colour)) };
    })
    .sort((a, b) => b.awayM - a.awayM);

  const names = [...signs, ...tags.toReversed()];
  const bodies = standing.map(({ body }) => body);

  return drawingOf([
    polygon(top.map(lens.project), `fill="${PAINT.table}"`),
    ...places.map((place) => polygon(sheet(place).map(lens.project), `fill="${PAINT.place}" stroke="#666"`)),
    // Nothing hides a name where there is no physics to hide the thing.
    ...(solids ? [...names, ...bodies] : [...bodies, ...names]),
  ]);
}
