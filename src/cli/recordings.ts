import type { Command } from "commander";
import { preferenceOf } from "../features/teamwork/index.ts";
import { readRecording } from "../storage/recording.ts";
import { print, withCommonFlags } from "./command.ts";
import { addMeasures } from "./measures.ts";

export function addRecordings(program: Command): void {
  addMeasures(program);
  withCommonFlags(program.command("preferences"))
    .description("print the redirects in recordings as JSON lines for a DPO trainer")
    .argument("<recording...>", "files that --record wrote")
    .action(async (files: string[]) => {
      for (const file of files)
        for (const { topic, data } of await readRecording(file))
          if (topic === "redirect.made") print({ json: true }, preferenceOf(data), "");
    });
}
