import {
  BoxGeometry,
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  type Object3D,
  SphereGeometry,
  TorusGeometry,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { GLOWING, LIT } from "./materials.ts";

/** Metres along x, y and z, with z up. A model's front faces -y. */
export type Triple = readonly [number, number, number];

export interface Finish {
  /** Radians about x, then y, then z, around the piece's own origin. */
  turn?: Triple;
  /** It gives light, and takes no shade. */
  glow?: boolean;
}

/** Builds a model from painted primitives. They are merged, so that it costs one or two draw calls. */
export interface Kit {
  /** `at` is the middle of the underside. `round` is the radius of the edges. */
  box(size: Triple, colour: string, at?: Triple, finish?: Finish & { round?: number }): void;
  /** Upright, from `at`. Two radii, bottom then top, make it taper. */
  rod(radius: number | [number, number], height: number, colour: string, at?: Triple, finish?: Finish): void;
  /** `at` is the centre. */
  ball(radius: number | Triple, colour: string, at: Triple, finish?: Finish): void;
  /** Lying flat around `at`, from +x through `arc` radians. */
  ring(radius: number, tube: number, colour: string, at: Triple, finish?: Finish & { arc?: number }): void;
}

export const QUARTER = Math.PI / 2;
export const SIDES = [-1, 1] as const;

/** Small pieces get few facets: without a graphics card, every triangle is paid for. */
function facets(radius: number): number {
  return radius < 0.035 ? 8 : radius < 0.15 ? 14 : 24;
}

export function model(draw: (kit: Kit) => void): Group {
  const lit: BufferGeometry[] = [];
  const glowing: BufferGeometry[] = [];

  function add(shape: BufferGeometry, colour: string, at: Triple = [0, 0, 0], finish: Finish = {}): void {
    shape.deleteAttribute("uv");
    const piece = shape.index ? shape : mergeVertices(shape);
    const [x, y, z] = finish.turn ?? [0, 0, 0];
    piece
      .rotateX(x)
      .rotateY(y)
      .rotateZ(z)
      .translate(...at);
    const paint = new Color(colour).toArray();
    const length = 3 * piece.getAttribute("position").count;
    const colours = Float32Array.from({ length }, (_, index) => paint[index % 3] ?? 0);
    piece.setAttribute("color", new BufferAttribute(colours, 3));
    (finish.glow ? glowing : lit).push(piece);
  }

  draw({
    box(size, colour, at, finish) {
      const round = finish?.round;
      const shape = round
        ? new RoundedBoxGeometry(...size, round > 0.07 ? 2 : 1, round)
        : new BoxGeometry(...size);
      add(shape.translate(0, 0, size[2] / 2), colour, at, finish);
    },
    rod(radius, height, colour, at, finish) {
      const [bottom, top] = typeof radius === "number" ? [radius, radius] : radius;
      const shape = new CylinderGeometry(top, bottom, height, facets(Math.max(bottom, top)));
      add(shape.translate(0, height / 2, 0).rotateX(QUARTER), colour, at, finish);
    },
    ball(radius, colour, at, finish) {
      const radii: Triple = typeof radius === "number" ? [radius, radius, radius] : radius;
      const around = Math.min(16, facets(Math.max(...radii)));
      const shape = new SphereGeometry(1, around, Math.ceil(around * 0.6));
      add(shape.rotateX(QUARTER).scale(...radii), colour, at, finish);
    },
    ring(radius, tube, colour, at, finish) {
      add(new TorusGeometry(radius, tube, 6, facets(radius), finish?.arc), colour, at, finish);
    },
  });

  const group = new Group();
  if (lit.length > 0) group.add(new Mesh(mergeGeometries(lit), LIT));
  if (glowing.length > 0) group.add(new Mesh(mergeGeometries(glowing), GLOWING));
  return group;
}

/** Takes an object out of its scene and frees what it holds on the graphics card. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((child) => {
    if (!(child instanceof Mesh)) return;
    child.geometry.dispose();
    const material: Material = child.material;
    if (material !== LIT && material !== GLOWING) material.dispose();
  });
}
