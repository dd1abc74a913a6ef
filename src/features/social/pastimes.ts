import { z } from "zod";
import type { Language } from "../../contracts/language.ts";
import { reference } from "../../contracts/standard-tools.ts";
import { defineTool, type Tool, ToolFailure } from "../../core/tool.ts";
import { capital } from "../../language/lexicon.ts";
import { phrase } from "../../language/phrases.ts";
import type { Chance } from "../../math/chance.ts";

const plain = (text: string): string =>
  text
    .normalize("NFD")
    .replace(/[^a-z/]/gi, "")
    .toLowerCase();

/** A zone's own name, or the city that it is named after. */
function zoneOf(where: string): string | undefined {
  const zones = ["UTC", ...Intl.supportedValuesOf("timeZone")];
  const named = zones.find((zone) => `/${plain(zone)}`.endsWith(`/${plain(where)}`));
  const regions = new Set(zones.map((zone) => zone.split("/")[0]));
  // The list has only each zone's oldest name, such as Calcutta for Kolkata.
  const others = [where, ...[...regions].map((region) => `${region}/${where.trim().replaceAll(" ", "_")}`)];
  return named ?? others.find(isZone);
}

function isZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone }));
  } catch {
    return false;
  }
}

/** `date` gives milliseconds since 1970. */
export function dateTool(language: () => Language, date: () => number): Tool {
  return defineTool({
    name: "date_time",
    description: "Tell the time or the date, here or elsewhere",
    input: z.strictObject({
      what: z.enum(["time", "date"]).optional(),
      where: reference("name", "A large city, or a time zone such as Europe/Zurich").optional(),
    }),
    claims: [],
    occasional: true,
    report: ({ line }: { line: string }) => line,
    async run({ what = "time", where }) {
      const { phrases } = language().toolbox;
      const timeZone = where && zoneOf(where);
      if (where && !timeZone) throw new ToolFailure(phrase(phrases, "noZone", { where }));
      const format = (options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
        new Intl.DateTimeFormat(language().tag.replace("_", "-"), { timeZone, ...options });
      const now = {
        time: format({ timeStyle: "short" }).format(date()).replace(/\s/g, " "),
        date: format({ dateStyle: "full" }).format(date()),
      };
      const line = phrase(phrases, where ? `${what}There` : what, {
        ...now,
        where: where?.split(" ").map(capital).join(" "),
      });
      return {
        ...now,
        line,
        utc: new Date(date()).toISOString(),
        timeZone: format({}).resolvedOptions().timeZone,
      };
    },
  });
}

export function jokeTool(language: () => Language, chance: Chance): Tool {
  const told = new Set<string>();
  return defineTool({
    name: "joke",
    description: "Get a joke to tell",
    input: z.strictObject({}),
    claims: [],
    occasional: true,
    async run() {
      const { jokes } = language().toolbox;
      if (jokes.every((joke) => told.has(joke))) told.clear();
      const joke = chance.pick(jokes.filter((one) => !told.has(one))) ?? "";
      told.add(joke);
      return joke;
    },
  });
}
