import {
  Box3,
  CircleGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  Vector3,
} from "three";
import type { Layout, RobotState } from "../../src/contracts/scene.ts";
import { distance, type Point } from "../../src/math/geometry.ts";
import { clearDistance, dotsAlong } from "./floor-geometry.ts";
import { fadingDisc } from "./models/glow.ts";
import { TEAL } from "./models/palette.ts";

const DOT_SPACING_M = 0.22;
const MAX_DOTS = 256;
const GOAL_RADIUS_M = 0.24;
/** The view is drawn fading, and has faded out by here even if the robot sees further. */
const VIEW_SHOWN_M = 2.3;
const VIEW_OPACITY = 0.6;

/** What the robot sees and where it is going, drawn on the floor. */
export interface Intentions {
  object: Group;
  /** Returns the space that the view now covers, with every mark of the path that came or went. */
  show(state: RobotState): Box3;
}

export function createIntentions(layout: Layout): Intentions {
  const { fieldOfViewRad, sightM } = layout.robot;
  const reachM = Math.min(sightM, VIEW_SHOWN_M);
  const view = fadingDisc(reachM, "#2fd4c0", VIEW_OPACITY, fieldOfViewRad);
  const ink = new MeshBasicMaterial({ color: TEAL });
  const dots = new InstancedMesh(new CircleGeometry(0.045, 10), ink, MAX_DOTS);
  const goal = new Mesh(new RingGeometry(GOAL_RADIUS_M - 0.045, GOAL_RADIUS_M, 28), ink);
  view.frustumCulled = dots.frustumCulled = false;
  let shown: Point[] = [];

  function showView({ pose, head }: RobotState, touched: Box3): void {
    const [corners, colours] = [view.geometry.getAttribute("position"), view.geometry.getAttribute("color")];
    view.position.set(pose.x, pose.y, 0.008);
    for (let corner = 1; corner < corners.count; corner++) {
      const yawRad = pose.yawRad + head.panRad + ((corner - 1) / (corners.count - 2) - 0.5) * fieldOfViewRad;
      const lengthM = Math.min(reachM, clearDistance(layout, pose, yawRad));
      corners.setXY(corner, lengthM * Math.cos(yawRad), lengthM * Math.sin(yawRad));
      colours.setW(corner, VIEW_OPACITY * (1 - lengthM / reachM));
      touched.expandByPoint(new Vector3().fromBufferAttribute(corners, corner).add(view.position));
    }
    corners.needsUpdate = colours.needsUpdate = true;
  }

  function showPath({ pose, path }: RobotState, touched: Box3): void {
    const next = dotsAlong([pose, ...(path ?? [])], DOT_SPACING_M).slice(0, MAX_DOTS);
    for (let index = 0; index < Math.max(next.length, shown.length); index++) {
      const [was, now] = [shown[index], next[index]];
      if (was && now && distance(was, now) < 0.002) continue;
      if (now) dots.setMatrixAt(index, new Matrix4().makeTranslation(now.x, now.y, 0.016));
      for (const dot of [was, now]) {
        if (dot)
          touched.union(new Box3().expandByPoint(new Vector3(dot.x, dot.y)).expandByScalar(GOAL_RADIUS_M));
      }
    }
    shown = next;
    dots.count = next.length;
    dots.instanceMatrix.needsUpdate = true;
    goal.visible = dots.visible = next.length > 0;
    if (next[0]) goal.position.set(next[0].x, next[0].y, 0.016);
  }

  return {
    object: new Group().add(view, dots, goal),
    show(state) {
      const touched = new Box3();
      showView(state, touched);
      showPath(state, touched);
      return touched;
    },
  };
}
