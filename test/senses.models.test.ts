import { describe, expect, test } from "vitest";
import { createRealClock } from "../src/core/clock.ts";
import {
  barAt,
  lacksFfmpeg,
  lacksRtspServer,
  ownFfmpegs,
  type Ports,
  pitchHz,
  startDevices,
  startSenses,
} from "./support/senses.ts";

type Senses = Awaited<ReturnType<typeof startSenses>>;

const SWEEP_MS = 4000;
/** A pixel of the sweep is 12 ms. Timing by arrival would be 700 ms out. */
const WITHIN_MS = 60;

const trackersAt = ({ http, rtsp }: Ports) => ({
  glasses3: { name: "glasses3", kind: "glasses3", source: `127.0.0.1:${http}`, rtspPort: rtsp } as const,
  neon: { name: "neon", kind: "neon", source: `127.0.0.1:${http}` } as const,
});

const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** How far apart two places of the sweep are, in time. */
function apartMs(a: number, b: number): number {
  const turns = a - b;
  return Math.abs(turns - Math.round(turns)) * SWEEP_MS;
}

/** How far the frames' times are from the Unix times that their pictures show. */
function frameErrorMs({ clock, events }: Senses, name: string, fromMs = 0): number {
  const unixMs = Date.now() - clock.now();
  const frames = events("camera.framed", name).filter(({ seenAt }) => seenAt >= fromMs);
  return median(frames.map(({ at, data }) => apartMs(barAt(data.picture), (unixMs + at) / SWEEP_MS)));
}

describe.skipIf(lacksFfmpeg() || lacksRtspServer())("through GStreamer's RTSP server", () => {
  test.each(["glasses3", "neon"] as const)("%s: late video meets the gaze of its moment", async (name) => {
    const devices = await startDevices();
    const senses = await startSenses(createRealClock(), {
      trackers: [{ ...trackersAt(devices)[name], audio: true }],
    });
    const { events, tracker, call, until } = senses;
    await until(
      () =>
        events("camera.framed").length >= 20 && senses.sound(name).length > 16_000 && tracker(name)?.rateHz,
    );

    const gaze = senses.gaze(name);
    const frames = events("camera.framed");
    const slips = frames.map(({ at, data }) => {
      const sample = gaze.find(({ atMs }) => atMs >= at);
      return apartMs(barAt(data.picture), sample?.point?.[0] ?? Number.NaN);
    });
    expect(median(frames.map(({ at, seenAt }) => seenAt - at))).toBeGreaterThan(650);
    expect(median(slips)).toBeLessThan(WITHIN_MS);
    expect(frameErrorMs(senses, name)).toBeLessThan(WITHIN_MS);
    expect(gaze.every(({ atMs }, index) => atMs > (gaze[index - 1]?.atMs ?? -Infinity))).toBe(true);
    const right = gaze.find(({ point }) => (point?.[0] ?? 0) > 0.55) ?? gaze[0];
    expect(Math.sign(right?.combined?.targetMm.x ?? 0)).toBe(Math.sign((right?.point?.[0] ?? 0) - 0.5));
    expect(frames[0]?.data.mount).toBe("person");
    expect(frames[0]?.data.lens.focalPx[0]).toBeCloseTo(name === "neon" ? 880 / 5 : 910 / 6);
    expect(Math.abs(pitchHz(senses.sound(name)) - 440)).toBeLessThan(10);
    expect(tracker(name)).toMatchObject({ status: "live", loss: 0 });
    expect(Math.abs(Date.now() + (tracker(name)?.clockOffsetMs ?? 0) - senses.clock.now())).toBeLessThan(
      WITHIN_MS,
    );

    const calibrated = await call("tracker_calibrate", { tracker: name });
    expect(calibrated.status).toBe(name === "neon" ? "failed" : "succeeded");
    expect(await call("tracker_record", { tracker: name, action: "start" })).toMatchObject({
      value: { recording: "new" },
    });
    const turn = {
      id: "t1",
      text: "a private matter",
      confidence: 1,
      mode: "spoken",
      startMs: 1000,
      endMs: 2000,
    } as const;
    senses.timeline.publish("turn.committed", turn);
    const posts = async () => (await fetch(`http://127.0.0.1:${devices.http}/posts`)).text();
    await expect
      .poll(posts, { timeout: 10_000 })
      .toMatch(/rapport\.start.*run\.end.*turn\.start t1.*1000.*turn\.end t1.*2000/);
    expect(await posts()).not.toContain("private");
    expect((await call("tracker_record", { tracker: name, action: "stop" })).status).toBe("succeeded");
    expect(tracker(name)?.recording).toBeUndefined();
    expect(await call("tracker_record", { tracker: name, action: "stop" })).toMatchObject({
      status: "failed",
      reason: expect.stringContaining("Recording not running"),
    });
  });

  test("a camera and both trackers come back after their server is killed, and leave no process", async () => {
    const devices = await startDevices();
    const senses = await startSenses(createRealClock(), {
      cameras: [{ name: "door", source: `rtsp://127.0.0.1:${devices.rtsp}/camera`, audio: true, width: 160 }],
      trackers: Object.values(trackersAt(devices)),
    });
    const { camera, tracker, events, until, clock } = senses;
    const names = ["door", "glasses3", "neon"];
    const allAre = (status: string) => () =>
      names.every((name) => camera(name)?.status === status && (tracker(name)?.status ?? status) === status);
    await until(() => allAre("live")() && senses.sound("door").length > 12_000);
    expect(events("camera.framed", "door")[0]?.data.picture).toMatchObject({ width: 160, height: 120 });
    expect(Math.abs(pitchHz(senses.sound("door")) - 440)).toBeLessThan(10);

    await devices.kill();
    await until(allAre("lost"));
    expect(events("audio.closed")).toHaveLength(1);
    expect(ownFfmpegs()).toEqual([]);

    await startDevices(devices);
    await until(allAre("live"));
    // On a busy machine a camera's first report may itself be late, which a later one puts right.
    await until(() => names.every((name) => frameErrorMs(senses, name, clock.now() - 500) < WITHIN_MS));
    expect(ownFfmpegs()).toHaveLength(4);
    senses.stop();
    await until(allAre("closed"));
    expect(ownFfmpegs()).toEqual([]);
  });

  test("passwords, other codecs, sound alone and a server that freezes", async () => {
    const [devices, basic] = await Promise.all([
      startDevices(),
      startDevices(undefined, { BASIC_AUTH: "1" }),
    ]);
    const host = `127.0.0.1:${devices.rtsp}`;
    const senses = await startSenses(createRealClock(), {
      cameras: [
        { name: "digest", source: `rtsp://lab:p%40ss%20word@${host}/digest` },
        { name: "basic", source: `rtsp://lab:p%40ss%20word@127.0.0.1:${basic.rtsp}/basic` },
        { name: "wrong", source: `rtsp://lab:sesame@${host}/digest` },
        { name: "nowhere", source: `rtsp://${host}/nowhere` },
        { name: "mjpeg", source: `rtsp://${host}/mjpeg` },
        { name: "microphone", source: `rtsp://${host}/microphone`, audio: true },
      ],
    });
    const { camera, events, until } = senses;
    await until(() => ["digest", "basic", "mjpeg"].every((name) => events("camera.framed", name).length > 5));
    await until(() => senses.sound("microphone").length > 12_000);
    expect(camera("microphone")?.status).toBe("live");
    expect(Math.abs(pitchHz(senses.sound("microphone")) - 440)).toBeLessThan(10);
    expect(camera("wrong")?.reason).toContain("user and password");
    expect(camera("nowhere")?.reason).toContain("path");

    devices.freeze();
    await until(() => ["digest", "mjpeg", "microphone"].every((name) => camera(name)?.status === "lost"));
    expect(camera("digest")?.reason).toContain("No video is arriving");
    expect(camera("basic")?.status).toBe("live");
    expect(JSON.stringify(events("cameras.changed"))).not.toMatch(/sesame|p%40ss|p@ss/);
  });
});
