import type { Part } from "../../core/part.ts";
import { createEnergyMeter } from "../../sensors/energy/meter.ts";
import { createMarkerWatch } from "./marker-watch.ts";
import type { MeasureSettings } from "./measures/schema.ts";

/** What a trial's session needs for its measures. A pilot on the virtual clock goes without. */
export function meteringParts({ areas }: MeasureSettings): Part[] {
  const colours = new Set(Object.values(areas).flatMap((area) => ("marker" in area ? [area.marker] : [])));
  return [createEnergyMeter(), ...(colours.size > 0 ? [createMarkerWatch([...colours])] : [])];
}
