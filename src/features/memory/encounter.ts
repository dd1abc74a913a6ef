import { z } from "zod";
import type { Language } from "../../contracts/language.ts";
import { nameKey } from "../../contracts/people.ts";
import type { PresentPerson } from "../../contracts/sight-topics.ts";
import { currentQuestion } from "../../conversation/questions.ts";
import { after } from "../../core/clock.ts";
import type { Part } from "../../core/part.ts";
import type { Event, Timeline, Topic, Topics } from "../../core/timeline.ts";
import { defineTool, isMotion, type Scope } from "../../core/tool.ts";
import { phrase } from "../../language/phrases.ts";
import { createGreeter } from "./greeting.ts";

type Reason = Topics["encounter.ended"]["reason"];

interface Partner extends Pick<PresentPerson, "id" | "name"> {
  camera: string;
  /** Since when they have not been seen. */
  goneMs?: number;
  /** The robot has moved since it last saw them, so they may only be out of its view. */
  isLeftBehind?: boolean;
  /** Whether they faced the robot when they were last seen. */
  isLooking: boolean;
}

export const IDENTIFY = "identify_person";

const FRESH_MS = 3000;
/** A face that has been gone for this long has left, and not just turned away. */
const GONE_MS = 8000;
/** The same, once somebody else stands there. */
const SUCCEEDED_MS = 2000;
/** A face that speaks this soon after an errand is taken for the one that asked for it. */
const RETURN_MS = 30_000;
/** A shared task that stays paused for this long has been abandoned. */
const ABANDONED_MS = 1_800_000;

/** What the timeline keeps that holds a person's words, or what the robot made of them. */
const SAID: readonly Topic[] = [
  ...(["speech.partial", "turn.proposed", "turn.committed", "turn.transcribed", "turn.finished"] as const),
  ...(["voice.clause", "voice.ended", "note.given", "reply.cued", "brain.told", "picture.shown"] as const),
  ...(["run.requested", "run.started", "run.ended", "rule.fired", "task.changed", "plan.pictured"] as const),
  ...(["goal.inferred", "offer.changed", "redirect.made", "intent.given", "display.touched"] as const),
];

/** The nearest of those who look at the robot, or else the nearest. */
export function addressing(timeline: Timeline): PresentPerson | undefined {
  const people = timeline.latest("people.seen", FRESH_MS)?.data.people ?? [];
  return people.toSorted(
    (a, b) => Number(b.lookingMs > 0) - Number(a.lookingMs > 0) || a.distanceM - b.distanceM,
  )[0];
}

const isSame = (a: Partner, b: PresentPerson): boolean =>
  a.id === b.id || (a.name !== undefined && a.name === b.name);

function eraseTalk(timeline: Timeline, reason: Reason, hasTalked: boolean, turn?: Event): void {
  const ended = new Set(timeline.between("run.ended", -Infinity, Infinity).map(({ data }) => data.id));
  // The farewell is needed a moment longer, to know its echo for the robot's own voice.
  const farewell = reason === "goodbye" ? timeline.latest("voice.clause")?.data.runId : undefined;
  timeline.erase(({ topic, data, seq }) => {
    if (!SAID.includes(topic) || seq >= (turn?.seq ?? Infinity)) return false;
    if (topic === "rule.fired") return hasTalked;
    if (topic === "run.requested" || topic === "run.started") return ended.has(data.id);
    return (topic !== "voice.clause" && topic !== "voice.ended") || data.runId !== farewell;
  });
}

/**
 * Decides when the robot's meeting with one person is over: at a goodbye, a departure or a silence, but never in
 * the middle of a job. Where the next person's turn is what shows it, that turn is the event's `cause`.
 * With `greets`, whoever comes up while the robot is free is greeted.
 */
export function createEncounters(language: () => Language, silenceMs: number, greets: boolean): Part {
  let open: { activeMs: number; partner?: Partner; due?: Reason } | undefined;

  function start({ timeline, clock, signal }: Scope): void {
    const moving = new Set<number>();
    let timer: { atMs: number; cancel(): void } | undefined;
    const greeter = createGreeter({ timeline, clock }, language);
    const views = new Map<string, PresentPerson[]>();
    let inView: string[] = [];
    let hasSpoken = false;
    const planStatus = () => timeline.latest("plan.changed")?.data.status;
    const isWorking = (): boolean =>
      moving.size > 0 ||
      ["planning", "running"].includes(planStatus() ?? "") ||
      timeline.latest("task.changed")?.data.status === "running";
    const isInterrupted = (): boolean => ["paused", "stuck"].includes(planStatus() ?? "");
    const isTalking = (): boolean =>
      !["listening", "error"].includes(timeline.latest("status.changed")?.data.status ?? "listening") ||
      currentQuestion(timeline) !== undefined ||
      timeline.latest("speech.changed")?.data.speaking === true;

    function end(reason: Reason, turn?: Event): void {
      eraseTalk(timeline, reason, open !== undefined, turn);
      open = undefined;
      hasSpoken = false;
      timer?.cancel();
      timer = undefined;
      timeline.publish("encounter.ended", { reason }, { source: "memory", cause: turn?.seq });
    }

    function next({ activeMs, partner, due }: NonNullable<typeof open>): [Reason, atMs: number] {
      if (due) return [due, -Infinity];
      if (isInterrupted()) return ["silence", activeMs + Math.max(silenceMs, ABANDONED_MS)];
      const leftMs = partner?.isLeftBehind
        ? Infinity
        : Math.max(partner?.goneMs ?? Infinity, activeMs) + GONE_MS;
      return leftMs < activeMs + silenceMs ? ["departure", leftMs] : ["silence", activeMs + silenceMs];
    }

    function watch(): void {
      const [reason, atMs] = open && !isWorking() && !isTalking() ? next(open) : [];
      if (atMs === timer?.atMs) return;
      timer?.cancel();
      timer = undefined;
      if (!reason || atMs === undefined) return;
      // Even one that is due waits for the events of this instant, which may start more speech.
      timer = { atMs, cancel: after(clock, atMs - clock.now(), () => end(reason), signal) };
    }

    function isReplaced({ partner, activeMs }: NonNullable<typeof open>, face?: PresentPerson): boolean {
      if (!face || !partner || isSame(partner, face) || isInterrupted()) return false;
      // Of two who are both there, the one who faces the robot is taken to have the floor.
      if (partner.goneMs === undefined) return face.lookingMs > 0 && !partner.isLooking;
      return !partner.isLeftBehind || clock.now() - activeMs > RETURN_MS;
    }

    function receive(people: readonly PresentPerson[]): void {
      const isNewCompany = people.length > 0 && !people.some(({ id }) => inView.includes(id));
      if (people.length > 0) inView = people.map(({ id }) => id);
      const newcomer = greeter.see(people);
      if (isWorking()) return;
      // A greeting that got no answer, or a reminder, was not for these people.
      if (isNewCompany && !open && hasSpoken) end("departure");
      if (!newcomer || !greets) return;
      if (open) {
        const { partner } = open;
        const { goneMs = Infinity } = partner ?? {};
        if (partner && !isSame(partner, newcomer) && clock.now() - goneMs < SUCCEEDED_MS) return;
        if (!isReplaced(open, newcomer)) return void greeter.meet(newcomer);
        end("departure");
      }
      greeter.greet(newcomer, people);
    }

    function touch(): void {
      if (open) open.activeMs = clock.now();
    }

    timeline.on(
      ["turn.proposed", "turn.committed"],
      (turn) => {
        if (turn.data.overheard) return;
        const face = addressing(timeline);
        const reason = open && (open.due ?? (isReplaced(open, face) ? "departure" : undefined));
        if (reason && !isWorking()) end(reason, turn);
        const camera = timeline.latest("people.seen")?.data.camera ?? "";
        open ??= { activeMs: clock.now() };
        // Somebody who speaks from out of view has not left.
        if (face) open.partner = { id: face.id, name: face.name, camera, isLooking: face.lookingMs > 0 };
        else if (open.partner) open.partner.isLeftBehind = true;
        if (face) greeter.meet(face);
      },
      signal,
    );
    timeline.on(
      "people.seen",
      ({ data: { camera, people } }) => {
        const partner = open?.partner;
        const seen = partner && people.find((one) => isSame(partner, one));
        if (seen) {
          partner.goneMs = undefined;
          partner.isLeftBehind = moving.size > 0;
          partner.isLooking = seen.lookingMs > 0;
        } else if (camera === partner?.camera) partner.goneMs ??= clock.now();
        views.set(camera, people);
        receive([...views.values()].flat());
      },
      signal,
    );
    timeline.on(
      "voice.clause",
      () => {
        hasSpoken = true;
      },
      signal,
    );
    timeline.on(
      ["run.started", "run.ended"],
      ({ topic, data }) => {
        const { id, tool, actor, claims } = data;
        if (tool === IDENTIFY) open = { ...open, activeMs: clock.now() };
        if (actor === "idle" || !isMotion(claims)) return;
        if (topic === "run.ended") moving.delete(id);
        else moving.add(id);
        if (open?.partner && (claims.includes("base") || claims.includes("head")) && topic === "run.started")
          open.partner.isLeftBehind = true;
        // Back at its post of its own accord, the robot does not expect to find them there.
        const hasWithdrawn =
          topic === "run.ended" && actor === "part" && data.parent === undefined && claims.includes("base");
        if (open?.partner && hasWithdrawn && data.outcome.status === "succeeded")
          open.partner.isLeftBehind = false;
        // What a rule has the robot do is no sign that anybody is there.
        if (actor !== "part") touch();
      },
      signal,
    );
    timeline.on(
      "person.forgotten",
      ({ data }) => {
        const owner = timeline.latest("speaker.changed")?.data.owner;
        if (open && owner !== undefined && nameKey(owner) === nameKey(data.name)) open.due = "forgotten";
      },
      signal,
    );
    const SIGNS = [
      "turn.finished",
      "plan.changed",
      "task.changed",
      "board.played",
      "display.touched",
    ] as const;
    timeline.on(SIGNS, touch, signal);
    timeline.on(
      [
        ...SIGNS,
        ...(["status.changed", "question.changed", "speech.changed", "run.started", "run.ended"] as const),
        ...(["turn.proposed", "turn.committed", "people.seen", "person.forgotten"] as const),
      ],
      watch,
      signal,
    );
  }

  const goodbye = defineTool({
    name: "goodbye",
    description:
      "The person is taking their leave. It ends the conversation, and forgets what was said in it",
    input: z.strictObject({}),
    claims: [],
    occasional: true,
    async run(_, { clock }) {
      open = { ...open, activeMs: clock.now(), due: "goodbye" };
      return phrase(language().memory.phrases, "goodbye");
    },
  });

  return { name: "encounters", tools: [goodbye], start };
}
