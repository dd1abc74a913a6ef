import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type EyeMovement, type GazeSample, sightTowards } from "../../../contracts/gaze.ts";
import { classifyGaze, createIvtFilter } from "./ivt.ts";
import { MERGE_EVIDENCE_MS } from "./movements.ts";
import { IVT_PRESETS, type IvtSettings } from "./settings.ts";

/** The gaze moves steadily to an azimuth over a time, or is lost for that time. */
type Leg = [ms: number, toDeg: number | "lost"];

function trace(hz: number, legs: Leg[]): GazeSample[] {
  const samples: GazeSample[] = [];
  let [startMs, fromDeg] = [0, 0];
  for (const [ms, toDeg] of legs) {
    for (let atMs = (samples.length * 1000) / hz; atMs < startMs + ms; atMs = (samples.length * 1000) / hz) {
      const sight =
        toDeg === "lost" ? undefined : sightTowards(fromDeg + ((toDeg - fromDeg) * (atMs - startMs)) / ms, 0);
      samples.push({ atMs, left: sight, right: sight });
    }
    startMs += ms;
    if (toDeg !== "lost") fromDeg = toDeg;
  }
  return samples;
}

const classify = (samples: GazeSample[], changes: Partial<IvtSettings> = {}): EyeMovement[] =>
  classifyGaze(samples, { ...IVT_PRESETS.fixation, ...changes });
const kinds = (movements: EyeMovement[]): string => movements.map(({ kind }) => kind[0]).join("");
const legs = (...flat: Leg[]): Leg[] => flat;

describe("the I-VT filter", () => {
  it.each([30, 50, 60, 100, 120, 250, 500, 1200])("finds a saccade and its amplitude at %i Hz", (hz) => {
    const [first, saccade, second, extra] = classify(trace(hz, legs([300, 0], [40, 10], [300, 10])));
    expect(first).toMatchObject({ kind: "fixation", startMs: 0, azimuthDeg: expect.closeTo(0, 0) });
    expect(saccade).toMatchObject({
      startMs: first?.endMs,
      endMs: second?.startMs,
      amplitudeDeg: expect.closeTo(10, 1),
    });
    expect(Math.abs((saccade?.startMs ?? 0) - 300)).toBeLessThan(20);
    expect(second).toMatchObject({ kind: "fixation", azimuthDeg: expect.closeTo(10, 0) });
    expect(extra).toBeUndefined();
  });

  it("counts pursuit at 50°/s as fixation only under Attention", () => {
    const samples = trace(100, legs([200, 0], [200, 10], [200, 10]));
    expect(kinds(classify(samples))).toBe("fsf");
    expect(kinds(classifyGaze(samples, IVT_PRESETS.attention))).toBe("f");
  });

  it("merges fixations that are near in both time and angle", () => {
    const step = (deg: number) => trace(100, legs([200, 0], [10, deg], [200, deg]));
    expect(kinds(classify(step(0.4), { thresholdDegPerS: 10, mergeWithinMs: 0 }))).toBe("fsf");
    expect(kinds(classify(step(0.4), { thresholdDegPerS: 10 }))).toBe("f");
    expect(kinds(classify(step(0.6), { thresholdDegPerS: 10 }))).toBe("fsf");
    expect(kinds(classify(trace(100, legs([200, 0], [70, "lost"], [200, 0]))))).toBe("f");
    expect(kinds(classify(trace(100, legs([200, 0], [80, "lost"], [200, 0]))))).toBe("ff");
  });

  it("keeps a fixation of 60 ms, drops a shorter one, and merges before it drops", () => {
    const between = (...middle: Leg[]) =>
      kinds(classify(trace(100, [[100, "lost"], ...middle, [100, "lost"]])));
    expect(between([60, 0])).toBe("f");
    expect(between([50, 0])).toBe("");
    expect(between([30, 0], [20, "lost"], [30, 0])).toBe("f");
  });

  it("removes a spike by the median, but not by the average", () => {
    const samples = trace(100, legs([400, 0])).with(20, { atMs: 200, combined: sightTowards(5, 0) });
    expect(kinds(classify(samples, { mergeWithinMs: 0 }))).toBe("f");
    expect(kinds(classify(samples, { mergeWithinMs: 0, noiseReduction: "average" }))).toContain("s");
  });

  it("fills short gaps when asked, and leaves blinks and its input alone", () => {
    const samples = trace(100, legs([200, 0], [40, "lost"], [1, 10], [200, 10]));
    const gap = samples.with(24, { atMs: 240, left: sightTowards(10, 0), right: sightTowards(10, 0) });
    expect(kinds(classify(gap, { fillGapsMs: 75 }))).toBe("fsf");
    expect(kinds(classify(gap))).toBe("ff");
    expect(kinds(classify(trace(100, legs([200, 0], [150, "lost"], [200, 0])), { fillGapsMs: 75 }))).toBe(
      "ff",
    );
  });

  it("chooses the eye", () => {
    const samples = trace(100, legs([400, 0])).map(({ atMs }) => ({
      atMs,
      left: sightTowards(2, 0),
      right: atMs < 200 ? sightTowards(-2, 0) : undefined,
    }));
    const azimuths = (eye: IvtSettings["eye"]) =>
      classify(samples, { eye }).flatMap((found) =>
        found.kind === "fixation" ? Math.round(found.azimuthDeg) : [],
      );
    expect([azimuths("average"), azimuths("strict"), azimuths("left"), azimuths("right")]).toEqual([
      [0, 2],
      [0],
      [2],
      [-2],
    ]);
  });

  it("sees no movement when the head moves and the target stays", () => {
    const samples = trace(100, legs([300, 0])).map(({ atMs }) => ({
      atMs,
      combined: { eyeMm: { x: atMs, y: 0, z: -500 }, targetMm: { x: 0, y: 0, z: 0 } },
    }));
    expect(kinds(classify(samples))).toBe("f");
  });

  it("ends a fixation where the tracker fell silent, and ignores stale samples", () => {
    const samples = trace(100, legs([1000, 0])).filter(({ atMs }) => atMs < 200 || atMs >= 800);
    const stale = [{ atMs: 850, combined: sightTowards(20, 0) }, { atMs: Number.NaN }];
    expect(classify([...samples, ...stale])).toMatchObject([
      { startMs: 0, endMs: 195 },
      { startMs: 795, endMs: 990 },
    ]);
  });

  it("shows the fixation under way", () => {
    const filter = createIvtFilter(IVT_PRESETS.fixation);
    expect(filter.ongoing()).toBeUndefined();
    expect(trace(100, legs([500, 0])).flatMap(filter.push)).toEqual([]);
    expect(filter.ongoing()).toMatchObject({ startMs: 0, endMs: expect.closeTo(470, -2) });
  });

  it("gives ordered movements within its stated delay, whatever the gaze does", async () => {
    const leg = fc.tuple(
      fc.integer({ min: 5, max: 400 }),
      fc.constantFrom<Leg[1]>(0, 0, 0.3, 4, -15, "lost"),
    );
    const hzs = fc.constantFrom(50, 120, 300);
    const property = fc.property(
      hzs,
      fc.array(leg, { maxLength: 15 }),
      fc.constantFrom(0, 75),
      (hz, path, fillGapsMs) => {
        const filter = createIvtFilter({ ...IVT_PRESETS.fixation, fillGapsMs });
        const boundMs = 75 + MERGE_EVIDENCE_MS + fillGapsMs + 10 + 6 * (1000 / hz);
        let lastEndMs = 0;
        const check = (movements: EyeMovement[], nowMs: number): void => {
          for (const { kind, startMs, endMs } of movements) {
            expect(startMs).toBeGreaterThanOrEqual(lastEndMs);
            expect(endMs - startMs).toBeGreaterThan(kind === "fixation" ? 59.99 : 0);
            expect(nowMs - endMs).toBeLessThanOrEqual(boundMs);
            lastEndMs = endMs;
          }
        };
        const samples = trace(hz, path);
        for (const sample of samples) check(filter.push(sample), sample.atMs);
        check(filter.end(), samples.at(-1)?.atMs ?? 0);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
