import type { DepthMap, Frame, Mount, Picture } from "../../contracts/vision.ts";
import { InputError } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import type { Scope } from "../../core/tool.ts";
import { fileInput, follow, play, repeat, type Sink, watched } from "../../io/capture.ts";
import { createClockAlignment } from "../../io/clock-alignment.ts";
import {
  readDepths,
  readPictures,
  readSound,
  type Stamped,
  type VideoSize,
} from "../../io/ffmpeg-streams.ts";
import { readImage } from "../../io/image-file.ts";
import { createOutlet, type Outlet } from "../../io/outlet.ts";
import { keepConnected, type Link } from "../../io/reconnect.ts";
import { openRtsp } from "../../io/rtsp/client.ts";
import { unpackerFor } from "../../io/rtsp/payloads.ts";
import { mediaOf, receivePictures, receiveSound } from "../../io/rtsp/receivers.ts";
import { checkFile, deviceInput, kindOf, microphoneInput, rtspInput } from "./sources.ts";

export interface CameraOptions extends VideoSize {
  name: string;
  source: string;
  mount: Mount;
  audio: boolean;
  loop: boolean;
  latencyMs: number;
  depth?: string;
  frameOf(picture: Picture): Frame;
}

/** A depth map further than this from a picture's time shows another scene. */
const DEPTH_WITHIN_MS = 150;
/** A file's depth map may be stamped this much later than its picture. */
const DEPTH_LATE_MS = 20;

interface Sinks {
  picture: Sink<Picture>;
  depth: Sink<DepthMap>;
  sound: Sink<Float32Array>;
  soundFailed(error: unknown): void;
}

async function readStill({ source, width }: CameraOptions): Promise<Picture> {
  const picture = await readImage(source);
  if (picture.width <= width) return picture;
  const { default: sharp } = await import("sharp");
  const raw = { width: picture.width, height: picture.height, channels: 3 } as const;
  const { data, info } = await sharp(picture.rgb, { raw })
    .resize(width)
    .raw()
    .toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgb: data };
}

async function showStill(
  { clock, signal }: Link,
  picture: Picture,
  fps: number,
  sinks: Sinks,
): Promise<void> {
  for (;;) {
    sinks.picture(picture, { at: clock.now(), deviceMs: clock.now() });
    await clock.sleep(1000 / fps, signal);
  }
}

/** Two files are decoded at their own speeds, so each picture waits for the depth maps up to its time. */
async function* afterDepths(
  pictures: AsyncIterable<Stamped<Picture>>,
  depths: AsyncGenerator<Stamped<DepthMap>>,
  onDepth: (depth: Stamped<DepthMap>) => void,
): AsyncGenerator<Stamped<Picture>> {
  try {
    let next = await depths.next();
    for await (const picture of pictures) {
      for (; !next.done && next.value.ms <= picture.ms + DEPTH_LATE_MS; next = await depths.next())
        onDepth(next.value);
      yield picture;
    }
  } finally {
    await depths.return(undefined);
  }
}

function playFile(link: Link, options: CameraOptions, sinks: Sinks): Promise<void> {
  const { source, depth, audio } = options;
  const { signal } = link;
  function picturesFrom(startAt: number): AsyncIterable<Stamped<Picture>> {
    const pictures = readPictures(fileInput(source), options, signal);
    if (!depth || kindOf(depth) !== "video") return pictures;
    return afterDepths(pictures, readDepths(fileInput(depth), options, signal), ({ value, ms }) =>
      sinks.depth(value, { at: startAt + ms, deviceMs: ms }),
    );
  }
  return repeat(link, options.loop, (startAt) =>
    link.all([
      play(link, picturesFrom(startAt), startAt, sinks.picture),
      audio
        ? play(link, readSound(fileInput(source), signal), startAt, sinks.sound).catch(sinks.soundFailed)
        : undefined,
    ]),
  );
}

/** The sink, watched, and with the source's latency taken off its times. */
function live<T>(link: Link, what: string, { fps, latencyMs }: CameraOptions, sink: Sink<T>): Sink<T> {
  return watched(link, what, 1000 / fps, (value, time) => sink(value, { ...time, at: time.at - latencyMs }));
}

function followDevice(link: Link, options: CameraOptions, sinks: Sinks): Promise<void> {
  const pictures = readPictures(deviceInput(options.source), options, link.signal);
  return link.all([
    follow(link, pictures, live(link, "video", options, sinks.picture)),
    options.audio
      ? follow(link, readSound(microphoneInput(), link.signal), sinks.sound).catch(sinks.soundFailed)
      : undefined,
  ]);
}

async function followRtsp(link: Link, options: CameraOptions, sinks: Sinks, outlet: Outlet): Promise<void> {
  const session = await openRtsp(options.source, link, createClockAlignment());
  const video = mediaOf(session, "video");
  if (options.audio && !video) {
    const sound = live<Float32Array>(link, "sound", options, (samples, time) => {
      outlet.report("live");
      sinks.sound(samples, time);
    });
    return link.all([receiveSound(session, sound), session.play()]);
  }
  const picture = live(link, "video", options, sinks.picture);
  const foreign = video && !unpackerFor(video);
  const sound = options.audio && mediaOf(session, "audio");
  return link.all([
    foreign
      ? follow(link, readPictures(rtspInput(options.source), options, link.signal), picture)
      : receivePictures(session, options, picture),
    options.audio ? receiveSound(session, sinks.sound).catch(sinks.soundFailed) : undefined,
    !foreign || (sound && unpackerFor(sound)) ? session.play() : undefined,
  ]);
}

function connect(
  link: Link,
  options: CameraOptions,
  outlet: Outlet,
  still: Picture | undefined,
): Promise<void> {
  const { source, depth, fps } = options;
  let latest: { map: DepthMap; at?: number } | undefined;
  const sinks: Sinks = {
    picture(picture, time) {
      const ageMs = Math.abs(time.at - (latest?.at ?? time.at));
      const depth = ageMs <= DEPTH_WITHIN_MS + 1000 / fps ? latest?.map : undefined;
      outlet.frame({ ...options.frameOf(picture), ...(depth && { depth }) }, time);
    },
    depth(map, { at }) {
      latest = { map, at };
    },
    sound: outlet.sound,
    soundFailed(error) {
      if (!link.signal.aborted) outlet.soundFailed(error);
    },
  };

  async function readStillDepth(path: string): Promise<void> {
    for await (const { value } of readDepths(fileInput(path), options, link.signal)) latest = { map: value };
  }

  async function stream(): Promise<void> {
    if (depth && kindOf(depth) === "still") await link.clock.hold(readStillDepth(depth));
    if (still) return showStill(link, still, fps, sinks);
    if (kindOf(source) === "video") return playFile(link, options, sinks);
    return kindOf(source) === "rtsp"
      ? followRtsp(link, options, sinks, outlet)
      : followDevice(link, options, sinks);
  }

  const depthDevice = depth && kindOf(depth) === "device" ? deviceInput(depth) : undefined;
  if (!depthDevice) return stream();
  const depths = readDepths(depthDevice, options, link.signal);
  return link.all([stream(), follow(link, depths, live(link, "depth", options, sinks.depth))]);
}

/** A camera that fails is reported as lost and tried again. Only a file that is not there stops the session. */
export function createCamera(options: CameraOptions): Part {
  const { name, source, depth } = options;
  if (depth && kindOf(depth) !== "still" && (kindOf(depth) !== kindOf(source) || kindOf(depth) === "rtsp")) {
    throw new InputError(
      `The depth of the camera "${name}" does not fit its source. Give a device beside a device, a video beside a video, or a 16-bit PNG.`,
    );
  }

  async function prepare(): Promise<Picture | undefined> {
    await checkFile(name, source);
    if (depth) await checkFile(name, depth);
    return kindOf(source) === "still" ? readStill(options) : undefined;
  }

  return {
    name: `camera ${name}`,
    async start(scope: Scope) {
      const still = await scope.clock.hold(prepare());
      const outlet = createOutlet(scope, name, options.mount);
      outlet.report("connecting");
      void keepConnected(
        scope,
        (link) => connect(link, options, outlet, still),
        (reason) => outlet.report("lost", reason),
      ).then(() => outlet.report("closed"));
    },
  };
}
