import type { Command } from "commander";
import { readRecording } from "../storage/recording.ts";
import { measure } from "../teamwork/measures.ts";
import { preferenceOf } from "../teamwork/redirects.ts";
import { type Flags, print, withCommonFlags } from "./command.ts";

function linesOf(figures: object, indent = "  "): string[] {
  return Object.entries(figures).flatMap(([name, value]: [string, unknown]) => {
    if (typeof value === "object" && value !== null && !Array.isArray(value))
      return [`${indent}${name}`, ...linesOf(value, `${indent}  `)];
    return `${`${indent}${name}`.padEnd(32)}${typeof value === "number" ? Number(value.toFixed(3)) : [value ?? "-"].flat().join(", ")}`;
  });
}

export function addRecordings(program: Command): void {
  withCommonFlags(program.command("measures"))
    .description("measure the teamwork in recordings")
    .argument("<recording...>", "files that --record wrote")
    .action(async (files: string[], flags: Flags) => {
      for (const file of files) {
        const measures = measure(await readRecording(file));
        print(flags, { file, ...measures }, [file, ...linesOf(measures)].join("\n"));
      }
    });
  withCommonFlags(program.command("preferences"))
    .description("print the redirects in recordings as JSON lines for a DPO trainer")
    .argument("<recording...>", "files that --record wrote")
    .action(async (files: string[]) => {
      for (const file of files)
        for (const { topic, data } of await readRecording(file))
          if (topic === "redirect.made") print({ json: true }, preferenceOf(data), "");
    });
}
