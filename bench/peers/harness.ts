import { createRealClock } from "../../src/core/clock.ts";
import type { Clip } from "./clips.ts";
import type { Interjections } from "./interjections.ts";
import { type Microphone, startMicrophone } from "./microphone.ts";
import { startModelServer } from "./model-server.ts";
import { answerTo, isHeardOut, score, type Take, type Trial } from "./score.ts";
import { createSpeaker } from "./speaker.ts";
import { SYSTEMS, type System, startSystem } from "./systems.ts";
import { type Sound, soundOf, type Turn } from "./turns.ts";
import { usageOf } from "./usage.ts";
import { decode, encode, type Report } from "./wire.ts";

export interface Run {
  trials: Trial[];
  /** From the end of "stop" until the motion is cancelled and at rest. Null where it went on. */
  stops: (number | null)[];
  /** In cores, while the turns were played. */
  cpu: number;
  peakMb: number;
  minutes: number;
}

export interface Plan extends Interjections {
  turns: readonly Turn[];
  stopCount: number;
  /** What the system is given after the server's address. */
  args: readonly string[];
}

const POLL_MS = 10;
const SETTLE_MS = 1000;
const UNANSWERED_MS = 4000;
/** How far into a reply the person cuts in, besides the sound's own lead. */
const CUT_IN_MS = 200;
/** A reply that a noise has paused is given this long to go on. */
const RESUME_MS = 2500;
/** A reply is over after this much silence, even if some of it is missing. */
const OVER_MS = 700;
const BETWEEN_MS = 100;
const LONG_SENTENCES = 3;

/** Plays the turns to one system in real time. Every time is taken here, at the microphone and the speaker. */
export async function runSystem(system: System, plan: Plan, outer: AbortSignal): Promise<Run> {
  const ending = new AbortController();
  const signal = AbortSignal.any([outer, ending.signal]);
  const clock = createRealClock();
  const speaker = createSpeaker(clock);
  let microphone: Microphone | undefined;
  let sentences = 1;
  let motion: { type: Report["type"]; atMs: number } | undefined;
  const { url, requests } = await startModelServer({
    clock,
    signal,
    sentences: () => sentences,
    read: (pcm) => microphone?.read(pcm) ?? [],
  });

  function onReport(report: Report): void {
    if (report.type === "play") speaker.play(decode(report.pcm));
    else if (report.type === "flush") speaker.flush();
    else motion = { type: report.type, atMs: clock.now() };
  }

  const sleepTo = (ms: number): Promise<void> => clock.sleep(ms - clock.now(), signal);
  async function until<T>(check: () => T, deadlineMs = Infinity): Promise<T> {
    while (!check() && clock.now() < deadlineMs) await clock.sleep(POLL_MS, signal);
    return check();
  }
  const quietMs = (): number => clock.now() - (speaker.played.at(-1)?.toMs ?? 0);
  const inRoomOf = ({ tone }: Sound, clip: Clip): Sound => soundOf({ ...clip, tone });

  async function take(
    person: Microphone,
    turn: Turn,
    noise: Clip | undefined,
    isTalkedOver: boolean,
  ): Promise<Take> {
    sentences = noise || isTalkedOver ? LONG_SENTENCES : 1;
    const made: Take = { turn, atMs: person.play(turn), untilMs: Infinity };
    const endMs = made.atMs + turn.endMs;
    await sleepTo(endMs);
    const answer = await until(() => answerTo(made, requests, speaker.played), endMs + UNANSWERED_MS);
    let patientUntil = 0;
    if (answer && (noise || isTalkedOver)) await sleepTo(answer.fromMs + CUT_IN_MS);
    if (answer && noise) {
      const sound = inRoomOf(turn, noise);
      sentences = 1;
      made.noise = { name: noise.name, atMs: person.play(sound) };
      patientUntil = made.noise.atMs + sound.endMs + RESUME_MS;
      await sleepTo(made.noise.atMs + sound.endMs);
    }
    const isOver = (): boolean =>
      answer && isHeardOut(speaker.played, answer.reply)
        ? quietMs() > BETWEEN_MS
        : quietMs() > OVER_MS && clock.now() > patientUntil;
    if (noise || !isTalkedOver) await until(isOver);
    return { ...made, untilMs: clock.now() };
  }

  async function converse({ pid, send }: Awaited<ReturnType<typeof startSystem>>): Promise<Run> {
    const { turns, noises } = plan;
    const person = startMicrophone(clock, (pcm) => send({ type: "sound", pcm: encode(pcm) }), signal);
    microphone = person;
    await clock.sleep(SETTLE_MS, signal);
    // The first use of each model and connection is slow, and is not scored.
    await take(
      person,
      { ...(turns.find(({ pause }) => !pause) as Turn) },
      undefined,
      turns[0]?.role === "talksOver",
    );

    const [before, fromMs] = [usageOf(pid), clock.now()];
    const takes: Take[] = [];
    for (const [index, turn] of turns.entries()) {
      const count = turns.slice(0, index).filter(({ role }) => role === "meetsNoise").length;
      const noise = turn.role === "meetsNoise" ? noises[count % noises.length] : undefined;
      takes.push(await take(person, turn, noise, turns[index + 1]?.role === "talksOver"));
      if (requests.faults[0]) throw new Error(`${SYSTEMS[system]} cannot be measured. ${requests.faults[0]}`);
      if (index % 10 === 9)
        process.stderr.write(`${SYSTEMS[system]}: ${index + 1} of ${turns.length} turns\n`);
    }
    const [after, ms] = [usageOf(pid), clock.now() - fromMs];
    const trials = takes.map((one) => score(one, requests, speaker.played));

    const stops: Run["stops"] = [];
    for (let index = 0; index < plan.stopCount; index++) {
      const sound = inRoomOf(turns.at(-1) as Turn, plan.stops[index % plan.stops.length] as Clip);
      motion = undefined;
      send({ type: "move" });
      await clock.sleep(CUT_IN_MS, signal);
      const endMs = person.play(sound) + sound.endMs;
      const ended = await until(() => motion, endMs + 5 * UNANSWERED_MS);
      stops.push(ended?.type === "cancelled" ? Math.round(ended.atMs - endMs) : null);
      await sleepTo(endMs + SETTLE_MS);
      await until(() => quietMs() > BETWEEN_MS);
    }
    return {
      trials,
      stops,
      cpu: (after.cpuMs - before.cpuMs) / ms,
      peakMb: after.peakMb,
      minutes: ms / 60_000,
    };
  }

  let running: Awaited<ReturnType<typeof startSystem>> | undefined;
  try {
    running = await startSystem(system, [url, ...plan.args], onReport, signal);
    return await Promise.race([converse(running), running.died]);
  } finally {
    ending.abort("the run ended");
    await running?.exited;
  }
}
