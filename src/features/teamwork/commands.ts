import type { Command } from "commander";
import { print, withCommonFlags } from "../../cli/command.ts";
import { lessonsIn } from "./briefings.ts";
import { preferenceOf } from "./preferences.ts";

export function definePreferences(command: Command): void {
  withCommonFlags(command)
    .argument("<recording...>", "files that --record wrote")
    .option("--pictures", "add the workspace's picture to each pair of plans")
    .action(async (files: string[], { pictures }: { pictures?: boolean }) => {
      for (const file of files)
        for (const redirect of (await lessonsIn(file, pictures)).redirects)
          print({ json: true }, preferenceOf(redirect), "");
    });
}
