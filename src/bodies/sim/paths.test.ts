import * as fc from "fast-check";
import { expect, it } from "vitest";
import type { Layout } from "../../contracts/scene.ts";
import { distance, type Point } from "../../math/geometry.ts";
import { startRig } from "./test-rig.ts";
import { WORLD } from "./world-file.ts";

const metres = (min: number, max: number) =>
  fc.integer({ min: 100 * min, max: 100 * max }).map((cm) => cm / 100);
const piece = fc.record({
  x: metres(0.5, 8.5),
  y: metres(2.5, 7.5),
  widthM: metres(0.25, 2),
  depthM: metres(0.25, 2),
  heightM: fc.constantFrom(0.4, 0.75, 1.8),
});
const wall = fc
  .tuple(metres(0, 5), metres(2.5, 4), metres(1, 4), fc.boolean())
  .map(([x, y, lengthM, east]) => ({ from: [x, y], to: east ? [x + lengthM, y] : [x, y + lengthM] }));
const world = fc
  .tuple(fc.array(piece, { minLength: 2, maxLength: 6 }), fc.array(wall, { maxLength: 3 }))
  .map(([pieces, walls]) => ({
    floor: { widthM: 9, depthM: 8 },
    walls,
    places: pieces.map((place, index) => ({ id: `place-${index}`, ...place })),
    objects: pieces.map((_, index) => ({
      id: `thing-${index}`,
      label: "thing",
      at: `place-${index}`,
      known: false,
    })),
  }));

function clearanceM({ x, y }: Point, layout: Layout): number {
  const gaps = [...layout.walls, ...layout.furniture].map((box) =>
    Math.hypot(
      Math.max(0, Math.abs(x - box.x) - box.widthM / 2),
      Math.max(0, Math.abs(y - box.y) - box.depthM / 2),
    ),
  );
  return Math.min(x, y, layout.widthM - x, layout.depthM - y, distance({ x, y }, layout.person), ...gaps);
}

it("in any valid world, gets to every place and sees what is there, with no collision and no speeding", async () => {
  const direction = fc.constantFrom("forward", "backward", "left", "right");
  const property = fc.asyncProperty(
    world,
    direction,
    metres(0.3, 1),
    async (given, direction, maxSpeedMps) => {
      const parsed = WORLD.safeParse(given);
      fc.pre(parsed.success);
      const { run, call, clock, all, timeline } = await startRig(parsed.data, maxSpeedMps);
      for (const { id, at } of parsed.data.objects) {
        const abandoned = call("go", { target: at });
        await clock.sleep(2130);
        abandoned.cancel("stop");
        expect(await run("go", { target: at })).toMatchObject({ status: "succeeded" });
        expect(
          all("objects.seen")
            .at(-1)
            ?.entities.map(({ id }) => id),
        ).toContain(id);
        await run("move", { direction, distanceM: 2, speedMps: 50 });
      }

      const layout = all("sim.built")[0] as Layout;
      const track = timeline
        .between("robot.moved", 0, Infinity)
        .map(({ at, data }) => ({ at, ...data.pose }));
      expect(Math.min(...track.map((point) => clearanceM(point, layout)))).toBeGreaterThanOrEqual(
        layout.robot.radiusM,
      );
      const excessM = track.map((point, index) => {
        const last = track[index - 1] ?? point;
        return distance(last, point) - (maxSpeedMps * (point.at - last.at)) / 1000;
      });
      expect(Math.max(...excessM)).toBeLessThan(1e-5);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 25 });
});
