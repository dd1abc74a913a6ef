import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  CylinderGeometry,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  PerspectiveCamera,
  Scene,
  SphereGeometry,
  SRGBColorSpace,
} from "three";
import { isAlarm } from "../../src/contracts/arm.ts";
import type { Solid, TableBoard } from "../../src/contracts/boards.ts";
import { colourFor, paintOf } from "../room/models/palette.ts";
import type { SessionView } from "../state/fold.ts";

const UPRIGHT = [1, 0, 0, 0, 1, 0, 0, 0, 1];
const PAINT = { place: "#f6efe3", person: "#8b5cf6", sure: "#1fa971", unsure: "#e5484d" };

/** A piece with its paint settled. */
type Piece = Pick<Solid, "shape" | "size" | "position" | "axes"> & {
  paint: string | number[];
  glows?: boolean;
};

function geometryOf({ shape, size: [a = 0, b = 0, c = 0] }: Piece): BufferGeometry {
  if (shape === "box") return new BoxGeometry(2 * a, 2 * b, 2 * c);
  if (shape === "sphere") return new SphereGeometry(a, 16, 12);
  return (
    shape === "capsule" ? new CapsuleGeometry(a, 2 * b, 4, 14) : new CylinderGeometry(a, a, 2 * b, 18)
  ).rotateX(Math.PI / 2);
}

function piecesOf({ workbench, chunk }: SessionView, { places, things, hands }: TableBoard): Piece[] {
  const ball = (radiusM: number, position: number[], paint: string): Piece => ({
    shape: "sphere",
    size: [radiusM],
    position,
    axes: UPRIGHT,
    paint,
  });
  const { x, y } = hands.person;
  return [
    ...places.map(
      ({ x, y, widthM, depthM }): Piece => ({
        shape: "box",
        size: [widthM / 2, depthM / 2, 0.001],
        position: [x, y, 0],
        axes: UPRIGHT,
        paint: PAINT.place,
      }),
    ),
    ...(workbench?.solids ?? []).map((solid) => {
      const thing = things.find(({ id }) => id === solid.thing);
      return {
        ...solid,
        paint: thing ? (thing.colour ? paintOf(thing.colour) : colourFor(thing.label)) : solid.rgb,
      };
    }),
    ball(0.028, [x, y + 0.04, 0.16], PAINT.person),
    ...(chunk?.path ?? [])
      .slice(1, 33)
      .map((step) => ({ ...ball(0.006, step, isAlarm(chunk) ? PAINT.unsure : PAINT.sure), glows: true })),
  ];
}

/** The workbench as the person sees it, with the chunk that the arm is about to follow. */
export function createBenchScene() {
  const scene = new Scene();
  const camera = new PerspectiveCamera(30, 1, 0.1, 10);
  // The table's y runs towards the person and its z up, which here are z and y.
  const table = new Group();
  table.matrixAutoUpdate = false;
  table.matrix.set(1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1);
  const sun = new DirectionalLight("white", 1.5);
  sun.position.set(-1, 3, 2);
  scene.add(table, sun, new HemisphereLight("white", "#8d8f9c", 1.7));
  const meshes: Mesh<BufferGeometry, MeshBasicMaterial | MeshLambertMaterial>[] = [];

  function trim(count: number): void {
    for (const mesh of meshes.splice(count)) {
      mesh.removeFromParent().geometry.dispose();
      mesh.material.dispose();
    }
  }

  function show(view: SessionView, board: TableBoard, aspect: number): void {
    const pieces = piecesOf(view, board);
    for (const [index, piece] of pieces.entries()) {
      const name = `${piece.shape} ${piece.size} ${piece.glows}`;
      if (meshes[index]?.name !== name) {
        trim(index);
        const mesh = new Mesh(
          geometryOf(piece),
          piece.glows ? new MeshBasicMaterial() : new MeshLambertMaterial(),
        );
        meshes.push(Object.assign(mesh, { name, matrixAutoUpdate: false }));
        table.add(mesh);
      }
      const { matrix, material } = meshes[index] as (typeof meshes)[number];
      const {
        axes,
        position: [x = 0, y = 0, z = 0],
        paint,
      } = piece;
      const row = (at: number, last: number): number[] => [...axes.slice(3 * at, 3 * at + 3), last];
      matrix.fromArray([...row(0, x), ...row(1, y), ...row(2, z), 0, 0, 0, 1]).transpose();
      if (typeof paint === "string") material.color.set(paint);
      else material.color.setRGB(paint[0] ?? 0, paint[1] ?? 0, paint[2] ?? 0, SRGBColorSpace);
    }
    trim(pieces.length);
    const awayM = Math.max(2.7, (2.35 * board.widthM) / aspect + 0.5);
    camera.aspect = aspect;
    camera.position.set(board.widthM / 2, 0.3 + 0.45 * awayM, 0.2 + 0.89 * awayM);
    camera.lookAt(board.widthM / 2, 0.3, 0.2);
    camera.updateProjectionMatrix();
  }

  return { scene, camera, show, dispose: () => trim(0) };
}
