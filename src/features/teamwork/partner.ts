import type { TaskFile } from "../../contracts/task-file.ts";
import type { Command, Hands } from "../../contracts/teamwork.ts";
import { PERSON } from "../../contracts/world.ts";
import { currentQuestion } from "../../conversation/questions.ts";
import type { Part } from "../../core/part.ts";
import type { Scope } from "../../core/tool.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";
import { createChance } from "../../math/chance.ts";
import { factsOf } from "./facts.ts";
import { CHECK, type Choices, type Move, named, signatureOf } from "./moves.ts";
import type { Scene } from "./narrator.ts";
import { createPartnerMind } from "./partner-mind.ts";

export interface PartnerOptions {
  task: TaskFile;
  hands: Hands;
  seed: number;
  /** The language's teamwork.yaml. */
  phrases: Phrases;
  tell(text: string): void;
  /** Told what they want, at the start and after a change of mind. */
  onWish?(choices: Choices): void;
  /** In a study, the request is made for them, and only its probes change their mind. */
  wants?: Choices;
}

/** The chances of each fault, and the ranges of each delay in ms. */
const HABITS = {
  reactionMs: [300, 1200],
  /** Before acting unasked. */
  doubtMs: [1000, 6000],
  hesitates: 0.1,
  hesitationMs: [3000, 9000],
  errs: 0.08,
  misreads: 0.05,
  /** Misses one thing that the robot says or shows. */
  misses: 0.1,
  changesMind: 0.4,
  changeAfterMs: [2000, 12_000],
} as const;
const GLANCE_MS = 200;

const isSameStep = (one: Command, other: Command | undefined): boolean =>
  other !== undefined && signatureOf(one) === signatureOf(other) && one.source === other.source;

/**
 * A simulated person who asks for a task and works on it. They know the task and see the workspace. Of the
 * robot's intent they know only what they have heard to its end, what is projected, and what it visibly does.
 */
export function createPartner({ task, hands, seed, phrases, tell, onWish, wants }: PartnerOptions): Part {
  const chance = createChance(seed);
  const within = ([least, most]: readonly [number, number]): number => chance.between(least, most);
  const labelOf = (id: string | undefined): string => hands.see().find((one) => one.id === id)?.label ?? "";
  const choices: Record<string, string> = {};
  let known: Scene = {};

  function another(key: string): string | undefined {
    const fitting = named(task.parameters[key] ?? [], hands.see()).map(({ id }) => id);
    return chance.pick(fitting.filter((id) => !Object.values(choices).includes(id)));
  }

  function attend({ timeline, signal }: Scope): void {
    const learn = ({ robot = known.robot, human = known.human }: Scene): void => {
      if (!chance.happens(HABITS.misses)) known = { robot, human };
    };
    timeline.on("overlay.drawn", ({ data }) => learn(data), signal);
    timeline.on(
      "voice.ended",
      ({ data: { runId, text, heard } }) => {
        const intents = timeline.between("intent.given", -Infinity, Infinity);
        const intent = intents.findLast(({ data }) => data.runId === runId);
        if (intent && heard === text) learn(intent.data);
      },
      signal,
    );
  }

  async function changeMind({ clock, timeline, signal }: Scope): Promise<void> {
    await clock.sleep(within(HABITS.changeAfterMs), signal);
    const key = chance.pick(Object.keys(choices)) ?? "";
    const [old, object] = [choices[key], another(key)];
    if (!object || timeline.latest("plan.changed")?.data.status === "done") return;
    choices[key] = object;
    known = {};
    onWish?.({ ...choices });
    const wording = `partner.redirect.${chance.pick([1, 2, 3])}`;
    tell(phrase(phrases, wording, { object: labelOf(object), old: labelOf(old) }));
  }

  async function work({ clock, timeline, signal }: Scope): Promise<void> {
    const mind = createPartnerMind(task, hands);
    // They stand by what they have said of a label when the robot asks them to confirm it.
    timeline.on(
      "voice.ended",
      ({ data }) => {
        const { kind, text } = currentQuestion(timeline) ?? {};
        if (kind === "consent" && data.heard === text) tell(phrase(phrases, "partner.yes"));
      },
      signal,
    );

    function choose(): { move?: Move; isSure: boolean } {
      const { open, all } = mind.options(choices);
      if (factsOf(hands.see()).get(`${PERSON}.holds`)) {
        const inHand = [...open, ...all.filter(({ rule }) => rule?.undoes)];
        return { move: inHand.find(({ source }) => source === PERSON), isSure: true };
      }
      const asked = all.find((move) => isSameStep(move, known.human));
      if (asked) return { move: asked, isSure: true };
      const robots = hands.watchRobot().object ?? known.robot?.object;
      const taken = open.findIndex(({ object, who }) => object === robots && who.includes("robot"));
      const left = open.filter((_, index) => index !== taken);
      return { move: left.find(({ who }) => !who.includes("robot")) ?? chance.pick(left), isSure: false };
    }

    function check(id: string, wasAsked = false): void {
      const believed = hands.believedId(id);
      if (id === believed) mind.noteChecked(id);
      const isRight = id === believed || chance.happens(HABITS.misreads);
      const isOpen = wasAsked && currentQuestion(timeline)?.kind === "check";
      const key = isRight ? (isOpen ? "partner.yes" : "partner.right") : "partner.wrong";
      tell(phrase(phrases, key, { object: labelOf(believed) }));
    }

    /** A bottle that the robot has mistaken is in no plan of theirs, so they speak of it only when asked. */
    function mistaken(): string | undefined {
      const { verb, object, source } = known.human ?? {};
      const there = verb === CHECK ? hands.see().filter(({ at }) => at === source) : [];
      return there.find(({ id }) => id !== object && hands.believedId(id) === object)?.id;
    }

    async function act(move: Move): Promise<void> {
      const wasAsked = isSameStep(move, known.human);
      if (wasAsked) known.human = undefined;
      if (!move.rule) return check(move.object ?? "", wasAsked);
      const errs = move.source !== PERSON && chance.happens(HABITS.errs);
      const wrong = errs ? hands.lookAlike(move.object ?? "") : undefined;
      await hands.perform({ ...move, ...(wrong && { object: wrong, source: undefined }) }, signal);
    }

    let doubtEndsAt: number | undefined;
    for (; timeline.latest("plan.changed")?.data.status !== "done"; await clock.sleep(GLANCE_MS, signal)) {
      const wrong = mistaken();
      if (wrong) {
        known.human = undefined;
        check(wrong);
      }
      const { move, isSure } = choose();
      doubtEndsAt = move && !isSure ? (doubtEndsAt ?? clock.now() + within(HABITS.doubtMs)) : undefined;
      const isListening = !isSure && timeline.latest("status.changed")?.data.status === "speaking";
      if (!move || isListening || clock.now() < (doubtEndsAt ?? 0)) continue;
      doubtEndsAt = undefined;
      await clock.sleep(
        within(chance.happens(HABITS.hesitates) ? HABITS.hesitationMs : HABITS.reactionMs),
        signal,
      );
      // They look again before they reach. What they have been asked meanwhile comes first.
      const now = choose();
      if (now.isSure && now.move) await act(now.move);
      else if (mind.options(choices).all.some((one) => isSameStep(one, move))) await act(move);
    }
  }

  async function follow(scope: Scope): Promise<void> {
    Object.assign(choices, wants);
    attend(scope);
    scope.timeline.on(
      "probe.given",
      ({ data }) => {
        Object.assign(choices, data.wants);
        known = {};
      },
      scope.signal,
    );
    await scope.clock.sleep(GLANCE_MS, scope.signal);
    await work(scope);
  }

  async function play(scope: Scope): Promise<void> {
    if (wants) return follow(scope);
    await scope.clock.sleep(GLANCE_MS, scope.signal);
    attend(scope);
    for (const key of Object.keys(task.parameters)) choices[key] = another(key) ?? "";
    onWish?.({ ...choices });
    const [example = task.name] = task.examples;
    const name = (_: string, key: string): string =>
      phrase(phrases, "partner.the", { object: labelOf(choices[key]) });
    tell(example.replace(/\[[^\]]+\]\((\w+)\)/g, name));
    await Promise.all([work(scope), chance.happens(HABITS.changesMind) && changeMind(scope)]);
  }

  return {
    name: "partner",
    start: (scope) => void play(scope).catch((error) => scope.signal.aborted || Promise.reject(error)),
  };
}
