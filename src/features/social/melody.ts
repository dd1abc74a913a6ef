import { z } from "zod";
import { type Audio, MUSIC } from "../../contracts/audio.ts";
import { defineTool, type Tool } from "../../core/tool.ts";
import type { Chance } from "../../math/chance.ts";

const RATE = 16_000;
const LOUDNESS = 0.25;
const FADE_MS = 12;
const LONGEST_NOTE_MS = 4000;
const LONGEST_MS = 120_000;
/** How far the sound is sent ahead of its time. */
const LEAD_MS = 100;
const NOTE = /^(?:([A-G])([#b]?)([2-7])|R):(\d{2,4})$/i;
const SEMITONES = "C D EF G A B";

/** Traditional tunes, with each note's length in beats. */
const TUNES = {
  birthday:
    "G4:.75 G4:.25 A4 G4 C5 B4:2 G4:.75 G4:.25 A4 G4 D5 C5:2 G4:.75 G4:.25 G5 E5 C5 B4 A4 F5:.75 F5:.25 E5 C5 D5 C5:2",
  twinkle: "C4 C4 G4 G4 A4 A4 G4:2 F4 F4 E4 E4 D4 D4 C4:2",
  ode: "E4 E4 F4 G4 G4 F4 E4 D4 C4 C4 D4 E4 D4:1.5 C4:.5 C4:2",
  scale: "C4 D4 E4 F4 G4 A4 B4 C5:2",
};
const BEAT_MS = 400;

const written = (tune: string): string =>
  tune.replace(/(\w\d)(?::([\d.]+))?/g, (_, note, beats = 1) => `${note}:${beats * BEAT_MS}`);

/** Nothing if any note is not one. A rest has 0 Hz. */
export function notesOf(melody: string): { hertz: number; ms: number }[] | undefined {
  const notes = melody
    .trim()
    .split(/[\s,]+/)
    .map((note) => NOTE.exec(note));
  if (!notes.every((note) => note !== null)) return undefined;
  const read = notes.map(([, letter, sign, octave, ms]) => {
    const semitone = SEMITONES.indexOf(letter?.toUpperCase() ?? "") + (sign ? (sign === "#" ? 1 : -1) : 0);
    return { hertz: letter ? 440 * 2 ** (Number(octave) - 4 + (semitone - 9) / 12) : 0, ms: Number(ms) };
  });
  const isShort =
    read.every(({ ms }) => ms <= LONGEST_NOTE_MS) && read.reduce((sum, { ms }) => sum + ms, 0) <= LONGEST_MS;
  return isShort ? read : undefined;
}

function toneOf(hertz: number, ms: number): Audio {
  const [length, fade] = [(RATE * ms) / 1000, (RATE * FADE_MS) / 1000];
  const level = (at: number): number => LOUDNESS * Math.min(1, at / fade, (length - at) / fade);
  return {
    rate: RATE,
    samples: Float32Array.from(
      { length },
      (_, at) => level(at) * Math.sin((2 * Math.PI * hertz * at) / RATE),
    ),
  };
}

export function melodyTool(chance: Chance): Tool {
  return defineTool({
    name: "play_melody",
    description: "Play a known tune, or notes of your own",
    input: z.strictObject({
      tune: z.enum(Object.keys(TUNES) as (keyof typeof TUNES)[]).optional(),
      notes: z
        .string()
        .max(4000)
        .refine(
          notesOf,
          "Write notes with their milliseconds, as C4:400,F#4:200,R:300, for two minutes at most",
        )
        .optional()
        .describe("With their milliseconds, and R for a rest: C4:400,F#4:200,R:300"),
    }),
    claims: ["voice"],
    occasional: true,
    async run({ tune, notes }, { clock, timeline, signal }) {
      const melody = notes ?? written(tune ? TUNES[tune] : (chance.pick([TUNES.twinkle, TUNES.ode]) ?? ""));
      signal.addEventListener("abort", () => timeline.publish("audio.flush", {}), { once: true });
      let endMs = clock.now();
      for (const { hertz, ms } of notesOf(melody) ?? []) {
        timeline.publish("audio.play", toneOf(hertz, ms), { source: MUSIC });
        endMs += ms;
        await clock.sleep(endMs - LEAD_MS - clock.now(), signal);
      }
      await clock.sleep(endMs - clock.now(), signal);
    },
  });
}
