import { DEG_PER_RAD } from "../contracts/gaze.ts";
import type { Frame, Picture } from "../contracts/vision.ts";
import type { Pose } from "../math/geometry.ts";
import type { Config } from "./config.ts";
import { CAMERA, type CameraSettings, frameOf } from "./senses.ts";

/** The cameras that pages may open: the configured ones in order, and then any others. */
export interface Webcams {
  browserCameras: BrowserCamera[];
  spareCamera(name: string): BrowserCamera;
}

interface BrowserCamera {
  name: string;
  frameOf(picture: Picture): Frame;
}

/** A simulated robot carries no real camera anywhere, so one on it stays where the robot starts. */
export function settled(camera: CameraSettings, standsAt: Pose | undefined): CameraSettings {
  if (!standsAt || camera.mount === "room" || camera.mount === "person") return camera;
  const { x, y, yawDeg } = camera.pose;
  const [cos, sin] = [Math.cos(standsAt.yawRad), Math.sin(standsAt.yawRad)];
  const place = { x: standsAt.x + x * cos - y * sin, y: standsAt.y + x * sin + y * cos };
  return {
    ...camera,
    mount: "room",
    pose: { ...camera.pose, ...place, yawDeg: yawDeg + standsAt.yawRad * DEG_PER_RAD },
  };
}

export function webcamsOf({ cameras }: Config, standsAt: Pose | undefined): Webcams {
  const cameraOf = (camera: CameraSettings): BrowserCamera => ({
    name: camera.name,
    frameOf: (picture) => frameOf(settled(camera, standsAt), picture),
  });
  return {
    browserCameras: cameras.filter(({ source }) => source === "browser").map(cameraOf),
    spareCamera: (name) => cameraOf(CAMERA.parse({ name, source: "browser" })),
  };
}
