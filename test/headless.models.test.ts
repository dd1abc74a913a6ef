import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { createRealClock } from "../src/core/clock.ts";
import { createTimeline } from "../src/core/timeline.ts";
import { listDevices } from "../src/sensors/audio/devices.ts";
import { AUDIO, loadAudio } from "../src/setup/audio.ts";
import { lacks, lacksFfmpeg } from "./support/senses.ts";

const PATIENCE = { timeout: 20_000, interval: 50 };
const pactl = (...args: string[]) => execFileSync("pactl", args, { stdio: "pipe" }).toString().trim();
const plugIn = (name: string, ...more: string[]) =>
  pactl("load-module", "module-null-sink", `sink_name=${name}`, "norewinds=1", ...more);

/** A real PulseAudio of the test's own. What is played to one of its sinks comes out of that sink's monitor. */
async function startPulse(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "rapport-pulse-"));
  const socket = join(folder, "socket");
  const args = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm=yes"];
  const server = spawn(
    "pulseaudio",
    [...args, "-L", `module-native-protocol-unix socket=${socket} auth-anonymous=1`],
    {
      stdio: "ignore",
      env: { ...process.env, HOME: folder, XDG_RUNTIME_DIR: folder, XDG_CONFIG_HOME: folder },
    },
  );
  vi.stubEnv("PULSE_SERVER", `unix:${socket}`);
  vi.stubEnv("PULSE_COOKIE", join(folder, "cookie"));
  onTestFinished(async () => {
    vi.unstubAllEnvs();
    server.kill("SIGKILL");
    await once(server, "close");
    rmSync(folder, { recursive: true });
  });
  await vi.waitFor(() => expect(spawnSync("pactl", ["info"]).status).toBe(0), PATIENCE);
}

async function start(settings: object) {
  const clock = createRealClock();
  const timeline = createTimeline(clock);
  const over = new AbortController();
  const { signal } = over;
  onTestFinished(() => over.abort());
  const levels: number[] = [];
  timeline.on("audio.heard", ({ data }) => levels.push(Math.max(...data.samples)), signal);
  const [part] = await loadAudio(AUDIO.parse({ cancelEcho: false, ...settings }), { signal } as never);
  await part?.start?.({ clock, timeline, signal, call: () => expect.unreachable() });
  const heardMore = async (chunks: number) => {
    const wanted = levels.length + chunks;
    await vi.waitFor(() => expect(levels.length).toBeGreaterThan(wanted), PATIENCE);
  };
  return { timeline, levels, heardMore };
}

const tone = (seconds: number) => ({
  rate: 22_050,
  samples: Float32Array.from({ length: 22_050 * seconds }, (_, i) => 0.5 * Math.sin(i / 8)),
});

describe.skipIf(
  lacksFfmpeg() || lacks("pulseaudio", ["--version"], "The headless audio tests need PulseAudio."),
)("through PulseAudio", () => {
  it("speaks and hears on the default devices, and a flush silences the speaker", async () => {
    await startPulse();
    plugIn("room");
    expect(await listDevices("sink")).toContainEqual({ name: "pulse:room", isDefault: true });
    const { timeline, levels, heardMore } = await start({ input: "default", output: "default" });
    await heardMore(10);
    timeline.publish("audio.play", tone(60));
    await vi.waitFor(() => expect(levels.at(-1)).toBeCloseTo(0.35, 0.5), PATIENCE);
    timeline.publish("audio.flush", {});
    await vi.waitFor(() => expect(Math.max(...levels.slice(-25))).toBeLessThan(0.001), PATIENCE);
    expect(timeline.latest("fault")).toBeUndefined();
  });

  it("hears one channel of an array", async () => {
    await startPulse();
    plugIn("array", "channels=2");
    const heard = await Promise.all(
      [0, 1].map((channel) => start({ input: "pulse:array.monitor", channels: 2, channel })),
    );
    const right = [
      "-f",
      "lavfi",
      "-i",
      "aevalsrc=0|0.5*sin(2000*t):d=60",
      "-f",
      "pulse",
      "-device",
      "array",
      "person",
    ];
    const person = spawn("ffmpeg", right, { stdio: "ignore" });
    onTestFinished(() => void person.kill("SIGKILL"));
    await vi.waitFor(() => expect(heard[1]?.levels.at(-1)).toBeGreaterThan(0.3), PATIENCE);
    await heard[0]?.heardMore(5);
    expect(heard[0]?.levels.at(-1)).toBeLessThan(0.01);
  });

  it("opens no other microphone when its own is unplugged, and takes its own back (failure case 20)", async () => {
    await startPulse();
    const headset = plugIn("headset");
    plugIn("laptop");
    pactl("set-default-source", "headset.monitor");
    const { timeline, levels, heardMore } = await start({ input: "default" });
    await heardMore(5);
    pactl("unload-module", headset);
    await vi.waitFor(
      () => expect(timeline.latest("fault")?.data.message).toContain("is not there"),
      PATIENCE,
    );
    expect(timeline.latest("audio.closed")).toBeDefined();
    expect(pactl("list", "short", "source-outputs")).toBe("");
    levels.length = 0;
    plugIn("headset");
    await heardMore(5);
  });
});
