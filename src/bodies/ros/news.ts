import { z } from "zod";
import type { FloorMap } from "../../contracts/body.ts";
import type { Reporter } from "../kit/driver.ts";
import { BATTERY, GRID, plain } from "./messages.ts";
import { type During, follow, type Robot } from "./robot.ts";

const BATTERY_MS = 1000;
const MAP_MS = 2000;
const CHARGING = 1;
/** The map goes to every page as JSON, so a larger one is made coarser. */
const MOST_CELLS_ACROSS = 512;

/** A coarser cell is as taken as the most taken of those in it, so that no wall is lost. */
export function floorMapOf(id: string, { info, data }: z.output<typeof GRID>): FloorMap | undefined {
  if (data.length !== info.width * info.height) return undefined;
  const scale = Math.ceil(Math.max(info.width, info.height) / MOST_CELLS_ACROSS);
  const [width, height] = [Math.ceil(info.width / scale), Math.ceil(info.height / scale)];
  const cells = new Array<number>(width * height).fill(-1);
  data.forEach((value, index) => {
    const cell = Math.floor(index / info.width / scale) * width + Math.floor((index % info.width) / scale);
    if (value > (cells[cell] ?? -1)) cells[cell] = Math.min(value, 100);
  });
  const [x, y] = info.origin.position;
  return { id, width, height, cells, origin: { x, y }, metresPerCell: info.resolution * scale };
}

/** Passes on the battery, the map and the listed events. */
export function watchNews(robot: Robot, { timeline, signal }: During, report: Reporter): void {
  const { source, settings } = robot;
  const { battery, map, events } = settings;

  function charge({ percentage, power_supply_status }: z.output<typeof BATTERY>): void {
    // It is meant to be a share of 1, and some robots give percent all the same.
    const percent = percentage === undefined ? undefined : percentage * (percentage > 1.5 ? 1 : 100);
    report.health({
      batteryPercent: percent && Math.min(100, Math.round(percent)),
      charging: power_supply_status === CHARGING,
    });
  }
  if (battery) follow(robot, battery, BATTERY, charge, { signal, everyMs: BATTERY_MS });

  function draw(grid: z.output<typeof GRID>): void {
    const floor = floorMapOf(String(map), grid);
    if (floor && JSON.stringify(floor) !== JSON.stringify(timeline.latest("map.changed")?.data))
      timeline.publish("map.changed", floor, { source });
  }
  if (map) follow(robot, map, GRID, draw, { signal, everyMs: MAP_MS, bulky: true });

  for (const { name, topic, everyMs } of events) {
    const tell = (message: unknown) =>
      timeline.publish("event.received", { name, data: plain(message) }, { source });
    follow(robot, topic, z.unknown(), tell, { signal, everyMs, bulky: true });
  }
}
