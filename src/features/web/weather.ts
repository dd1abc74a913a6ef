import { z } from "zod";
import { reference } from "../../contracts/standard-tools.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";
import { baseOf } from "../../language/language-set.ts";
import { phrase } from "../../language/phrases.ts";
import { ask, type Service } from "./service.ts";

export interface Locality {
  /** For a request that names none. */
  place?: string;
  units: "metric" | "imperial";
}

const DAY_S = 86_400;
const MOST_DAYS = 6;
const SPOKEN_DAYS = 4;

const label = z.string().transform((text) => excerpt(text, 50));
const offsetS = z.number().min(-DAY_S).max(DAY_S);
const PLACES = z.array(z.object({ name: label, country: label, lat: z.number(), lon: z.number() }));
const STEP = z.object({
  dt: z.number().min(0).max(1e11),
  main: z.object({ temp: z.number(), humidity: z.number().optional() }),
  weather: z.array(z.object({ description: label })).min(1),
  wind: z.object({ speed: z.number() }).optional(),
  pop: z.number().optional(),
});
const NOW = STEP.extend({ timezone: offsetS });
const FORECAST = z.object({ list: z.array(STEP).max(200), city: z.object({ timezone: offsetS }) });

type Step = z.infer<typeof STEP>;

const skyOf = ({ weather }: Step): string => weather[0]?.description ?? "";
/** Adding 0 turns -0 into 0. */
const degreesOf = ({ main }: Step): number => Math.round(main.temp) + 0;

/** Days begin at the place's own midnight. */
function daysOf(now: Step, { list, city }: z.infer<typeof FORECAST>, tag: string) {
  const dayOf = ({ dt }: Step): number => Math.floor((dt + city.timezone) / DAY_S);
  const coming = [now, ...list.filter(({ dt }) => dt > now.dt)];
  return [...Map.groupBy(coming, dayOf)].slice(0, MOST_DAYS).map(([day, steps]) => {
    const date = new Date(day * DAY_S * 1000);
    const [commonest] = [...Map.groupBy(steps, skyOf)].sort(([, a], [, b]) => b.length - a.length);
    return {
      inDays: day - dayOf(now),
      date: date.toISOString().slice(0, 10),
      weekday: date.toLocaleDateString(tag, { weekday: "long", timeZone: "UTC" }),
      sky: commonest?.[0] ?? "",
      low: Math.min(...steps.map(degreesOf)),
      high: Math.max(...steps.map(degreesOf)),
      rainPercent: Math.round(100 * Math.max(...steps.map(({ pop = 0 }) => pop))),
    };
  });
}

/** OpenWeatherMap's geocoder, current weather and five-day forecast. */
export function weatherTool(service: Service, { place: home, units }: Locality): Tool {
  const { language, key: appid } = service;
  const words = (key: string, values = {}): string =>
    phrase(language().web.phrases, `weather.${key}`, values);

  async function locate(place: string | undefined, scope: ToolScope) {
    if (!place) throw new ToolFailure(words("where"), { retry: false });
    const query = { q: place, limit: 1, appid };
    const [found] = await ask(service, { path: "/geo/1.0/direct", query, reply: PLACES }, scope);
    if (!found) throw new ToolFailure(words("none", { place }), { retry: false });
    return found;
  }

  return defineTool({
    name: "weather",
    description: "Get the weather now, and the forecast for five days",
    input: z.strictObject({
      place: reference("text", "A town, or 'town, country code'. Leave it out for here").optional(),
      when: z.enum(["now", "today", "tomorrow", "week"]).optional(),
    }),
    claims: [],
    occasional: true,
    async run({ place = home }, scope) {
      const { name, country, lat, lon } = await locate(place, scope);
      const query = { lat, lon, units, lang: baseOf(language().tag), appid };
      const [now, forecast] = await Promise.all([
        ask(service, { path: "/data/2.5/weather", query, reply: NOW }, scope),
        ask(service, { path: "/data/2.5/forecast", query, reply: FORECAST }, scope),
      ]);
      return {
        place: name,
        country,
        units: units === "metric" ? "°C, m/s" : "°F, mph",
        now: { sky: skyOf(now), degrees: degreesOf(now), humidity: now.main.humidity, wind: now.wind?.speed },
        days: daysOf(now, forecast, language().tag),
      };
    },
    report({ place, now, days }, { when = "now" }) {
      if (when === "now") return words("now", { place, ...now });
      const [first, last] = { today: [0, 0], tomorrow: [1, 1], week: [1, SPOKEN_DAYS] }[when] as [
        number,
        number,
      ];
      const wanted = days.filter(({ inDays }) => inDays >= first && inDays <= last);
      if (wanted.length === 0) return words("noForecast", { place });
      const lines = wanted.map((day) => words(when === "week" ? "day" : when, { place, ...day }));
      return [...(when === "week" ? [words("week", { place })] : []), ...lines].join(" ");
    },
  });
}
