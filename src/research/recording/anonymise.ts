import type { Topic } from "../../core/timeline.ts";
import { channelOf, LOG, POSES } from "../../storage/recording/foxglove.ts";
import { createFile, createWriter } from "../../storage/recording/writer.ts";
import type { RecordingFile } from "../../storage/recording.ts";
import { createRenamer, NAMING, namesIn } from "./names.ts";

/** They hold a person's past, the machine's paths, or words in pieces that no search for a name would find. */
const PRIVATE: readonly Topic[] = [
  ...([
    "recording.began",
    "memory.read",
    "brain.told",
    "people.enrolled",
    "session.commanded",
    "tool.worded",
  ] as const),
  ...(["model.answered", "brain.answered", "speech.partial", "turn.proposed"] as const),
];
const SETTINGS = ["configuration", "team", "models"];

export type Renamer = ReturnType<typeof createRenamer>;

/** For the names that the robot knew, and those given. */
export async function renamerFor(recording: RecordingFile, given: readonly string[]): Promise<Renamer> {
  const names = new Set(given);
  for await (const event of recording.events({ topics: NAMING }))
    for (const name of namesIn(event)) if (name) names.add(name);
  return createRenamer(names);
}

/** Writes a copy with no sound, no pictures and other names. It keeps the retention date. */
export async function anonymise(recording: RecordingFile, file: string, { within }: Renamer): Promise<void> {
  const { header } = recording;
  const about = Object.fromEntries(Object.entries(header.about).filter(([key]) => !SETTINGS.includes(key)));
  const writer = createWriter(createFile(file), {
    ...header,
    consent: { ...header.consent, audio: false, video: false },
    about: { ...within(about), anonymous: "true" },
  });
  const wants = (channel: string): boolean =>
    channel.startsWith("/") ? [LOG, POSES].includes(channel) : !PRIVATE.includes(channel as Topic);
  try {
    for await (const { topic, atMs, seenMs, json } of recording.messages(wants))
      writer.add(channelOf(topic), atMs, seenMs, JSON.stringify(within(JSON.parse(json))));
    writer.end();
  } catch (error) {
    writer.abandon();
    throw error;
  }
}
