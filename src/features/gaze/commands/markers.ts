import type { Command } from "commander";
import { loadConfig } from "../../../app/config.ts";
import { type Flags, print, withCommonFlags } from "../../../cli/command.ts";
import { InputError } from "../../../core/errors.ts";
import { loadMarkers, type Markers } from "../locating/opencv.ts";

/** A page of HTML that prints each marker at its true size, on a sheet of its own, with its id underneath. */
function sheetsOf(markers: Markers, wanted: readonly { id: number; sizeM: number }[]): string {
  const sheets = wanted.map(({ id, sizeM }) => {
    const rows = markers.cells(id);
    const black = rows.flatMap((row, y) =>
      row.flatMap((isWhite, x) => (isWhite ? [] : `M${x} ${y}h1v1h-1z`)),
    );
    const mm = Math.round(1000 * sizeM);
    const style = `width:${mm}mm;height:${mm}mm;margin:${mm / rows.length}mm 0`;
    const square = `<svg viewBox="0 0 ${rows.length} ${rows.length}" style="${style}"><path d="${black.join("")}"/></svg>`;
    return `<section>${square}<p>↑ 36h11 · ${id} · ${mm} mm</p></section>`;
  });
  const style =
    "@page{margin:5mm}body{margin:0;font:14pt sans-serif;text-align:center}section{break-after:page}";
  return `<!doctype html>\n<meta charset="utf-8"><title>36h11</title><style>${style}</style>\n${sheets.join("\n")}\n`;
}

export function defineMarkers(command: Command): void {
  withCommonFlags(command).action(async (flags: Flags) => {
    const listed = (await loadConfig(flags.config)).trackers.flatMap(({ markers }) => markers);
    if (listed.length === 0)
      throw new InputError(
        "No tracker has markers. List them under its markers, such as { id: 0, x: 2, y: 0, z: 1.4, yawDeg: 180 }.",
      );
    const html = sheetsOf(await loadMarkers(), [...new Map(listed.map((one) => [one.id, one])).values()]);
    print(flags, { html }, html);
  });
}
