import type { Topic } from "../../core/timeline.ts";
import { classifyGaze, IVT_PRESETS } from "../../features/gaze/index.ts";
import { type Measures, measure } from "../../features/teamwork/index.ts";
import { mean } from "../../math/numbers.ts";
import { loadLanguage } from "../../setup/language.ts";
import { readRecording, withRecording } from "../../storage/recording.ts";
import { areasIn } from "./measures/areas.ts";
import { byTopic, type Figures } from "./measures/figures.ts";
import { type Measured, type MeasureOptions, measureEvents } from "./measures/measure.ts";

export interface MeasuringOptions extends Pick<MeasureOptions, "settings" | "marks" | "allMarks"> {
  /** Those that the person may have spoken. */
  languages: readonly string[];
  /** Makes an area of each thing that was looked at. */
  everyThing?: boolean;
}

function teamFigures({ jobs, completionMs, failures, fluency, needsCoder: _, ...rest }: Measures): Figures {
  const completionS = completionMs.length > 0 ? mean(completionMs) / 1000 : null;
  return jobs > 0 ? { ...rest, completionS, ...failures, ...fluency } : {};
}

/** All that can be measured in a recording. */
export async function measureRecording(
  file: string,
  options: MeasuringOptions,
): Promise<Measured & { team: Measures }> {
  const { settings, everyThing } = options;
  const { startMs, endMs, isWhole } = await withRecording(file, async (recording) => recording);
  const events = await readRecording<Topic>(file);
  // A trial's recording starts while the robot gets ready.
  const [begun, ended] = events.filter(({ topic }) => topic === "trial.changed");
  const languages = await Promise.all(options.languages.map((name) => loadLanguage(name)));
  const measured = measureEvents(events, {
    ...options,
    settings: everyThing ? { ...settings, areas: areasIn(byTopic(events)) } : settings,
    span: [begun?.at ?? startMs, ended?.at ?? endMs],
    questions: languages.flatMap(({ measures }) => measures.questions),
    classify: (samples) => classifyGaze(samples, IVT_PRESETS[settings.gazeFilter]),
  });
  const team = measure(events.filter(({ seenAt }) => seenAt <= measured.span[1]));
  const warnings = [
    ...measured.warnings,
    ...(isWhole ? [] : ["The recording was cut off, and was measured as far as it goes"]),
  ];
  return { ...measured, whole: { ...measured.whole, ...teamFigures(team) }, warnings, team };
}
