import type { Config } from "../../app/config.ts";
import type { Knowledge } from "../../app/session.ts";
import type { Frame } from "../../contracts/camera.ts";
import { DEG_PER_RAD } from "../../contracts/gaze.ts";
import type { Language } from "../../contracts/language.ts";
import type { Picture } from "../../contracts/vision.ts";
import type { Part } from "../../core/part.ts";
import { freezeBackground } from "../../io/background.ts";
import { encodeJpeg } from "../../io/image-file.ts";
import type { Pose } from "../../math/geometry.ts";
import type { Models } from "../../setup/models.ts";
import { presetOf } from "../../setup/presets.ts";
import { planFor } from "../../setup/profile.ts";
import { CAMERA, type CameraSettings, createSenses, frameOf } from "../../setup/senses.ts";
import { createAttention } from "../gaze/attention/attention.ts";
import { createHints } from "../gaze/hints.ts";
import { createIdleGate } from "../gaze/idle-gate.ts";
import { createPeopleSight } from "../people/faces.ts";
import { createObjectSight } from "./stages.ts";
import { createLooking } from "./tools/looking.ts";

export interface EyesOptions {
  /** As it is now. */
  config(): Config;
  models: Models;
  language: Language;
  /** The body and the user's parts. Their tools come before those of the same name here. */
  others: readonly Part[];
  /** Where the body starts, if it is the simulator. */
  standsAt?: Pose;
}

/** The cameras that pages may open: the configured ones in order, and then any others. */
export interface Webcams {
  browserCameras: BrowserCamera[];
  spareCamera(name: string): BrowserCamera;
}

interface BrowserCamera {
  name: string;
  frameOf(picture: Picture): Frame;
}

/** What hosted models shrink a picture to anyway. */
const PICTURE_SIDE = 768;

async function encode(picture: Picture): Promise<string> {
  return `data:image/jpeg;base64,${(await encodeJpeg(picture, PICTURE_SIDE)).toString("base64")}`;
}

/** A simulated robot carries no real camera anywhere, so one on it stays where the robot starts. */
function settled(camera: CameraSettings, standsAt: Pose | undefined): CameraSettings {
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

/** Cameras and trackers, and all that reads them. No model is loaded until a frame arrives. */
export function createEyes(options: EyesOptions, knowledge: Knowledge): Part[] {
  const { models, language, others, standsAt } = options;
  const config = options.config();
  const names = new Set(others.flatMap(({ tools = [] }) => tools.map(({ name }) => name)));
  const has = (tool: string): boolean => names.has(tool);
  const attention = createAttention(knowledge.world);
  const idleGate = createIdleGate(() => attention.isAwaited, freezeBackground);
  const sight = createObjectSight({ config: options.config, models, idleGate, language });
  const people = createPeopleSight({
    config,
    signal: models.setup.signal,
    idleGate,
    phrases: language.people,
  });
  return [
    ...[attention, idleGate, sight],
    ...(planFor(config).seesFaces || config.models.faces
      ? [{ ...people, tools: people.tools?.filter(({ name }) => !has(name)) }]
      : []),
    createLooking({
      ...knowledge,
      phrases: language.looking,
      sight,
      encode,
      has,
      pansInPicture: Boolean(standsAt) || config.body[0]?.kind === "browser",
    }),
    ...(presetOf(config).hints ? [createHints(knowledge, language.looking, has("point"))] : []),
    ...createSenses({
      trackers: config.trackers,
      cameras: config.cameras.map((camera) => settled(camera, standsAt)),
    }),
  ];
}
