import { Box2, type Box3, PerspectiveCamera, Vector2, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Layout } from "../../src/contracts/scene.ts";
import { BACK_WALL_M, SLAB_M, THICKNESS_M } from "./models/house.ts";

/** From the middle of the home towards the camera at first: south-south-east, and well above. */
const HOME_DIRECTION = new Vector3(0.42, -1, 1.2).normalize();
/** Kept free around the home at first, both sides together. The height leaves room for the buttons. */
const MARGIN_PX = new Vector2(24, 64);

export interface Viewpoint {
  camera: PerspectiveCamera;
  /** Keeps the whole home in view at this size, unless the person has moved the camera. */
  resize(width: number, height: number): void;
  reset(): void;
  turn(leftRad: number, upRad: number): void;
  /** Above 1 is closer. */
  zoom(factor: number): void;
  /** Where a point is on the canvas, in CSS pixels from its top left. */
  project(point: Vector3): Vector2;
  /** The part of the canvas that a box covers. */
  cover(box: Box3): Box2;
  dispose(): void;
}

function cornersOf({ min, max }: Pick<Box3, "min" | "max">): Vector3[] {
  return [min.x, max.x].flatMap((x) =>
    [min.y, max.y].flatMap((y) => [min.z, max.z].map((z) => new Vector3(x, y, z))),
  );
}

export function createViewpoint(
  canvas: HTMLElement,
  { widthM, depthM }: Layout,
  moved: () => void,
): Viewpoint {
  const spanM = Math.hypot(widthM, depthM);
  const camera = new PerspectiveCamera(24, 1, spanM / 12, spanM * 12);
  camera.up.set(0, 0, 1);
  const controls = new OrbitControls(camera, canvas);
  const size = new Vector2(1, 1);
  // The near walls are cut away, so only the far corners stand tall.
  const outline = cornersOf({
    min: new Vector3(-THICKNESS_M, -THICKNESS_M, -SLAB_M),
    max: new Vector3(widthM + THICKNESS_M, depthM + THICKNESS_M, BACK_WALL_M),
  });
  let untouched = true;

  Object.assign(controls, { maxPolarAngle: 1.3, minPolarAngle: 0.05, zoomToCursor: true, rotateSpeed: 0.6 });
  Object.assign(controls, { minDistance: spanM / 2.5, maxDistance: spanM * 8, maxTargetRadius: spanM / 2 });
  controls.screenSpacePanning = false;
  controls.cursor.set(widthM / 2, depthM / 2, 0);
  controls.addEventListener("change", () => {
    untouched = false;
    camera.updateMatrixWorld();
    moved();
  });

  function reset(): void {
    const target = controls.cursor.clone();
    const fill = size.clone().sub(MARGIN_PX).divide(size).clampScalar(0.5, 1);
    let distanceM = 3 * spanM;
    // Perspective makes the fit nonlinear, and a few rounds of measuring and correcting settle it.
    for (let round = 0; round < 6; round++) {
      camera.position.copy(target).addScaledVector(HOME_DIRECTION, distanceM);
      camera.lookAt(target);
      camera.updateMatrixWorld();
      const seen = new Box2().setFromPoints(
        outline.map((corner) => new Vector2().copy(corner.clone().project(camera))),
      );
      const [middle, extent] = [seen.getCenter(new Vector2()), seen.getSize(new Vector2())];
      target.copy(new Vector3(middle.x, middle.y, target.clone().project(camera).z).unproject(camera));
      distanceM *= Math.max(extent.x / fill.x, extent.y / fill.y) / 2;
    }
    controls.target.copy(target);
    camera.position.copy(target).addScaledVector(HOME_DIRECTION, distanceM);
    controls.update();
    camera.updateMatrixWorld();
    untouched = true;
    moved();
  }

  function project(point: Vector3): Vector2 {
    const { x, y } = point.clone().project(camera);
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(size);
  }

  return {
    camera,
    reset,
    project,
    resize(width, height) {
      size.set(width, height);
      camera.aspect = width / height;
      camera.updateProjectionMatrix();
      if (untouched) reset();
    },
    turn(leftRad, upRad) {
      controls.rotateLeft(leftRad);
      controls.rotateUp(upRad);
    },
    zoom: (factor) => controls.dollyIn(1 / factor),
    cover: (box) => new Box2().setFromPoints(cornersOf(box).map(project)),
    dispose: () => controls.dispose(),
  };
}
