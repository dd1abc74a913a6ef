import { spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { mayBeMissing } from "../../io/child.ts";
import { firstExisting } from "../../io/exists.ts";
import { Trouble } from "../kit/trouble.ts";
import { createSplitter } from "./mjpeg.ts";
import type { CameraSettings } from "./settings.ts";

const KEPT_LOG = 4000;

/** Another process has the camera. It may be one that is just ending. */
export class CameraBusy extends Trouble {}

const installed = (name: string): Promise<string | undefined> =>
  firstExisting((process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)));

async function commandFor({ index, width, height, fps, upsideDown }: CameraSettings): Promise<string[]> {
  const program = (await installed("rpicam-vid")) ?? (await installed("libcamera-vid"));
  if (!program)
    throw new Trouble(
      "rpicam-vid is not installed.",
      "Run `sudo apt install rpicam-apps-lite`, or set `camera: false`.",
    );
  const options = {
    camera: index,
    width,
    height,
    framerate: fps,
    rotation: upsideDown ? 180 : 0,
    timeout: 0,
    codec: "mjpeg",
    quality: 85,
    output: "-",
  };
  // The kernel then ends the camera's process with ours, however ours ends and whatever that one is stuck in.
  const setpriv = await installed("setpriv");
  return [
    ...(setpriv ? [setpriv, "--pdeathsig", "KILL", "--"] : []),
    ...[program, "--nopreview", "--flush"],
    ...Object.entries(options).flatMap(([name, value]) => [`--${name}`, `${value}`]),
  ];
}

function troubleIn(log: string): Trouble {
  if (/in use by another process|failed to acquire camera|resource busy/i.test(log))
    return new CameraBusy(
      "Another program has the camera.",
      "`sudo fuser -v /dev/media*` names it. End it, and the pictures start by themselves.",
    );
  if (/no cameras available|camera is not available/i.test(log))
    return new Trouble(
      "The Pi finds no such camera.",
      "Switch it off and seat both ends of the ribbon. `rpicam-hello --list-cameras` should then list it.",
    );
  const cause = log.match(/ERROR.*/g)?.at(-1);
  return new Trouble(`rpicam-vid stopped${cause ? ` (${cause})` : ""}.`, "Check the camera's ribbon.");
}

/** The camera's JPEGs, of which a slow reader gets the latest. However the reading ends, the process has gone by then. */
export async function* readJpegs(settings: CameraSettings, signal: AbortSignal): AsyncGenerator<Buffer> {
  const [program = "", ...args] = await commandFor(settings);
  signal.throwIfAborted();
  const child = mayBeMissing(spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] }));
  const closed = new Promise((resolve) => child.once("close", resolve));
  const kill = (): void => {
    child.kill("SIGKILL");
    child.stdout.destroy();
  };
  let log = "";
  child.on("error", ({ message }) => (log += `ERROR ${message}`));
  child.stderr.on("data", (text) => (log = (log + text).slice(-KEPT_LOG)));
  signal.addEventListener("abort", kill);

  const split = createSplitter();
  try {
    for await (const chunk of child.stdout) yield* split(chunk).slice(-1);
    await closed;
    throw troubleIn(log);
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    signal.removeEventListener("abort", kill);
    kill();
    await closed;
  }
}
