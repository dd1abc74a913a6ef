import type { WebSocket } from "ws";
import { z } from "zod";
import { reportCamera } from "../contracts/rosters.ts";
import type { Frame, Picture } from "../contracts/vision.ts";
import { messageOf } from "../core/errors.ts";
import { decodeJpeg } from "../io/image-file.ts";
import type { Session } from "../setup/session.ts";
import { DEFAULT_POSE, idealLens } from "../world/optics.ts";
import { openParcel, WEBCAM, type WebcamReply } from "./sight-protocol.ts";

/** A configured camera that waits for a page to open its webcam. */
export interface BrowserCamera {
  name: string;
  frameOf(picture: Picture): Frame;
}

export interface WebcamOptions {
  /** Makes a camera for a page beyond the configured ones. */
  spareCamera?(name: string): BrowserCamera;
  session: Pick<Session, "clock" | "timeline">;
  browserCameras: readonly BrowserCamera[];
  /** Told of each picture's JPEG, which need not be made again. */
  onJpeg(picture: Picture, jpeg: Uint8Array): void;
}

const MOST_WEBCAMS = 8;
/** Enough to hold a frame that was not delayed on its way. */
const OFFSETS_KEPT = 50;

const webcamNote = z.strictObject({ capturedMs: z.number(), sentMs: z.number() });

function plainCamera(name: string): BrowserCamera {
  return {
    name,
    frameOf(picture) {
      const lens = idealLens(picture.width, picture.height);
      return { camera: name, picture, lens, mount: "head", pose: DEFAULT_POSE };
    },
  };
}

/** Gives the function that makes a page's socket one of the session's cameras, for as long as it is open. */
export function serveWebcams(options: WebcamOptions): (page: WebSocket) => void {
  const { session, browserCameras, spareCamera = plainCamera, onJpeg } = options;
  const { clock, timeline } = session;
  const inUse = new Set<string>();

  function freeCamera(): BrowserCamera {
    const configured = browserCameras.find(({ name }) => !inUse.has(name));
    if (configured) return configured;
    const cameras = timeline.latest("cameras.changed")?.data.cameras ?? [];
    for (let number = 1; ; number++) {
      const name = number === 1 ? "webcam" : `webcam-${number}`;
      const taken = cameras.some(({ camera, status }) => camera === name && status !== "closed");
      if (!taken && !inUse.has(name)) return spareCamera(name);
    }
  }

  return (page) => {
    const reply = (message: WebcamReply): void => page.send(JSON.stringify(message));
    function refuse(problem: string): void {
      reply({ problem });
      page.close();
    }
    page.on("error", () => page.terminate());
    if (inUse.size >= Math.max(MOST_WEBCAMS, browserCameras.length)) {
      return refuse(`${inUse.size} webcams are open already. Turn one of them off.`);
    }

    const { name: camera, frameOf } = freeCamera();
    let mount: Frame["mount"] | undefined;
    let offsets: number[] = [];
    let lastAt = -Infinity;
    let busy = false;

    async function take(parcel: Buffer): Promise<void> {
      const arrivedAt = clock.now();
      const { note, jpeg } = openParcel(parcel);
      const { capturedMs, sentMs } = webcamNote.parse(note);
      offsets = [...offsets, arrivedAt - sentMs].slice(-OFFSETS_KEPT);
      lastAt = Math.min(arrivedAt, Math.max(lastAt, capturedMs + Math.min(...offsets)));
      const frame = frameOf(await decodeJpeg(jpeg, WEBCAM.longestSide));
      if (page.readyState !== page.OPEN) return;
      if (!mount) reportCamera(timeline, { camera, mount: frame.mount, status: "live" });
      mount = frame.mount;
      onJpeg(frame.picture, jpeg);
      timeline.publish("camera.framed", { ...frame, deviceMs: capturedMs }, { source: camera, at: lastAt });
      await clock.sleep(arrivedAt + WEBCAM.leastGapMs - clock.now());
      busy = false;
      reply({ camera });
    }

    inUse.add(camera);
    page.on("message", (parcel: Buffer) => {
      if (busy) return;
      busy = true;
      take(parcel).catch((error) => {
        const cause = error instanceof z.ZodError ? "it has no times" : messageOf(error).split("\n")[0];
        refuse(`A picture could not be read (${cause}). Reload the page.`);
      });
    });
    page.on("close", () => {
      inUse.delete(camera);
      if (mount) reportCamera(timeline, { camera, mount, status: "closed" });
    });
  };
}
