import type { Recollect } from "../contracts/memory.ts";
import { ABANDON_TASK, PLAN } from "../contracts/teamwork.ts";
import type { Turn } from "../contracts/topics.ts";
import type { References, World } from "../contracts/world.ts";
import type { Clock } from "../core/clock.ts";
import type { Part } from "../core/part.ts";
import type { Runner } from "../core/runner.ts";
import type { Timeline } from "../core/timeline.ts";
import { isMotion, type Run } from "../core/tool.ts";
import type { LanguageSet } from "../language/language-set.ts";
import { type Phrases, phrase } from "../language/phrases.ts";
import type { Voice } from "../voice/voice.ts";
import { createActions } from "./actions.ts";
import { watchAsides } from "./asides.ts";
import { createAudioFeed } from "./audio-feed.ts";
import type { BrainPool } from "./brain-pool.ts";
import { createConsent } from "./consent.ts";
import { createContext } from "./context.ts";
import { watchCues } from "./cues.ts";
import { startExchange } from "./exchange.ts";
import type { Exchange, ExchangeSetup, Opening } from "./exchange-state.ts";
import { watchFaults } from "./faults.ts";
import { createGrounding } from "./grounding.ts";
import { createHistory } from "./history.ts";
import { createLanguageChoice } from "./language-choice.ts";
import type { Listening } from "./listening.ts";
import { isOwnVoice } from "./own-voice.ts";
import { answerQuestion, currentQuestion } from "./questions.ts";
import { createReflexes, type Reflex } from "./reflexes.ts";
import { watchStatus } from "./status.ts";
import { type Concern, isTravelling, watchStopping } from "./stopping.ts";
import { watchTalkOver } from "./talk-over.ts";
import { CONTINUED, STOPPED, UNWANTED, watchUnfinished } from "./unfinished.ts";

export interface ConversationOptions {
  clock: Clock;
  timeline: Timeline;
  runner: Runner;
  brainPool: BrainPool;
  voice: Voice;
  listening: Listening;
  parts: readonly Part[];
  /** Whether the brain may be told what the parts know. */
  tellsContext(): boolean;
  world: World;
  references: References;
  recollect?: Recollect;
  mostSentences?(): number | undefined;
  /** Whether words in this language are a cry or a warning. */
  isAlarm(text: string, language: string): Promise<boolean | "unsure">;
  isHarmless?(text: string, signal: AbortSignal): Promise<boolean> | undefined;
  languageSet: LanguageSet;
  signal: AbortSignal;
}

export interface Conversation {
  interrupt(): void;
  cancel(reason: string): void;
  /** Asks a question that only a plain yes settles. */
  ask(question: string, signal: AbortSignal): Promise<boolean>;
  idle(signal?: AbortSignal): Promise<void>;
  /** Call it after the brains have been replaced. */
  refresh(): void;
}

/** Words that follow a turn more closely than this are the rest of its sentence, which was answered too soon. */
const CONTINUATION_MS = 700;
/** The same for a turn whose answer has not begun to be heard, since then they cannot be a reply to it. */
const UNANSWERED_MS = 1500;

function joined(first: Turn, rest: Turn): Turn {
  return {
    ...rest,
    startMs: first.startMs,
    stretches: [first, rest].flatMap(({ startMs, endMs, stretches }) => stretches ?? [{ startMs, endMs }]),
    text: `${first.text.replace(/[.!?]$/, "")} ${rest.text}`,
  };
}

/** Owns the history, starts an exchange for each turn, and decides what a turn interrupts or cancels. */
export function startConversation(options: ConversationOptions): Conversation {
  const { clock, timeline, runner, voice, listening, brainPool, world, references, languageSet, signal } =
    options;
  const phrases: Phrases = () => languageSet.current().conversation.phrases;
  const history = createHistory(runner.tools);
  const reflexesOf = languageSet.each(({ conversation }) => createReflexes(conversation.words));
  const languageOf = createLanguageChoice(languageSet);
  const open = new Set<Exchange>();
  const say = (text: string): Run => runner.call("say", { text }, "part");
  const consent = createConsent({ clock, timeline, phrases, say });
  const unfinished = watchUnfinished(
    { clock, timeline, signal, call: (tool, args = {}) => runner.call(tool, args, "part") },
    runner,
    phrases,
  );
  const plan = () => timeline.latest("plan.changed")?.data;
  const stopping = watchStopping({
    clock,
    timeline,
    signal,
    runner,
    async isAlarm(words, isStopped, abort) {
      const verdict = await clock.hold(options.isAlarm(words.text, languageOf(words)));
      if (verdict !== "unsure") return verdict;
      // The robot has been told to stop, so the only question is whether the rest is worth the brain's reading.
      if (isStopped) return false;
      return !(await clock.hold(Promise.resolve(options.isHarmless?.(words.text, abort))));
    },
    isUnderWay: () =>
      open.values().some(({ working }) => working) ||
      (plan()?.steps.some(({ role, status }) => role !== "human" && status === "running") ?? false),
    hasJob: () => isActing(heeded) || ["planning", "running"].includes(plan()?.status ?? ""),
    stop() {
      const ending = [...open].filter((exchange) => exchange !== heeded);
      cancel(STOPPED, heeded);
      return Promise.all(ending.map(({ done }) => done));
    },
    sayStopped: () => say(phrase(phrases, "stopped")),
    offer: unfinished.offer,
    onChange: () => status.refresh(),
  });
  const status = watchStatus(
    timeline,
    runner,
    {
      isBusy: () => !consent.isOpen && (open.size > 0 || stopping.isPending),
      isHeld: (run) => consent.isOpen && (runner.isAsking(run) || (stopping.isPaused && isTravelling(run))),
    },
    signal,
  );
  const talkOver = watchTalkOver({ clock, timeline, signal }, voice);
  const feed = createAudioFeed(
    timeline,
    () => (listening.takesAll() ? brainPool.linkFor(languageSet.code) : undefined),
    signal,
  );
  const speech = (): Run[] => runner.active().filter(({ claims }) => claims.includes("voice"));
  const isActing = (besides?: Exchange): boolean =>
    runner.active().some(({ claims, actor }) => isMotion(claims) && actor !== "idle") ||
    open.values().some((one) => one !== besides && (one.working || one.thinking));
  /** The exchange for the words that are being judged, which outlives the job that they stop. */
  let heeded: Exchange | undefined;
  let proposed: Exchange | undefined;
  /** The exchange of the last committed turn. */
  let answered: Exchange | undefined;
  /** The language of the last committed turn, to go back to if a proposal in another comes to nothing. */
  let settled: string | undefined;

  const ground = createGrounding({
    tools: runner.tools,
    world,
    references,
    phrases,
    recollect: options.recollect,
  });
  const contextFor = createContext({
    clock,
    timeline,
    parts: options.parts,
    words: () => languageSet.current().conversation.words,
  });
  const setup: Omit<ExchangeSetup, "link"> = {
    clock,
    timeline,
    history,
    phrases,
    consent,
    contextFor: async (turn, abort) => {
      const context = await contextFor(turn, abort);
      const doubt = turn.unsure
        ? [phrase(phrases, "mayBeMisheard", { percent: Math.round(100 * turn.confidence) })]
        : [];
      return [...(options.tellsContext() ? context : []), ...doubt];
    },
    actions: createActions(runner, ground, history, references, phrases),
    openUtterance: voice.open,
    mostSentences: options.mostSentences,
    call: (tool, args) => runner.call(tool, args, "brain"),
    isWork: ({ tool }) =>
      runner.tools.get(tool)?.claims.some((claim) => ["base", "arm", PLAN].includes(claim)) ?? false,
    matters({ tool }) {
      const { claims = [], sensitive = false } = runner.tools.get(tool) ?? {};
      return sensitive || isMotion(claims);
    },
    hasUntrustedText: history.hasUntrustedText,
    giveUp(earlier) {
      for (const exchange of earlier) exchange.cancel(UNWANTED);
      for (const run of runner.active().filter(isTravelling)) run.cancel(UNWANTED);
      if (plan() && !["done", "dropped"].includes(plan()?.status ?? ""))
        runner.call(ABANDON_TASK.tool, ABANDON_TASK.args, "part");
      unfinished.forget();
    },
  };

  function interrupt(): void {
    for (const exchange of open) exchange.hush();
    for (const run of speech().reverse()) run.cancel("interrupted");
  }

  function cancel(reason: string, spared?: Exchange): void {
    for (const exchange of open) if (exchange !== spared) exchange.cancel(reason);
    for (const run of runner.active().reverse()) run.cancel(reason);
    timeline.publish("work.stopped", {});
  }

  function continuedBy({ mode, startMs }: Turn): Exchange | undefined {
    if (mode !== "spoken" || answered?.turn.mode !== mode) return undefined;
    const limitMs = answered.audibleMs > startMs && open.has(answered) ? UNANSWERED_MS : CONTINUATION_MS;
    return startMs - answered.turn.endMs < limitMs ? answered : undefined;
  }

  /**
   * A stop word of any language counts, and so does a warning, whoever it is said to. Gives no reflex for what is
   * to be let pass.
   */
  function hear(
    turn: Pick<Turn, "text" | "mode" | "startMs" | "endMs" | "unsure">,
    language: string,
    acting: boolean,
  ): { reflex?: Reflex; concern?: Concern } {
    const own = reflexesOf(language)(turn.text, { acting });
    const stop = [...languageSet.all.keys()]
      .map((code) => reflexesOf(code)(turn.text, { acting: false }))
      .find(({ only }) => only === "stop");
    const read = own.stops ? own : (stop ?? own);
    const answer = answerIn(turn, read);
    const reflex: Reflex = answer ? { ...read, answer, stops: false, isPlain: true, only: "hush" } : read;
    const isBusy = speech().length > 0 || isActing();
    const mayBeStray = turn.mode === "spoken" && !(reflex.stops && isBusy);
    const isEcho = mayBeStray && isOwnVoice(timeline, turn, listening.isFullDuplex());
    const isStray = isEcho || (mayBeStray && !listening.isAddressed(turn));
    const isNoise = reflex.only === "backchannel" && isBusy;
    if (turn.mode === "spoken")
      talkOver.judge(isStray || (isNoise && !turn.text) ? "stray" : isNoise ? "backchannel" : "words");
    if (isEcho) return {};

    heeded = undefined;
    const concern = stopping.heed({ ...turn, language }, { ...reflex, stops: reflex.stops && !isStray });
    if (isStray || isNoise) return {};
    return {
      reflex: { ...reflex, answer, only: reflex.only === "backchannel" ? undefined : reflex.only },
      concern,
    };
  }

  /** The turn as a yes or a no, if a question is open that it answers. */
  function answerIn({ unsure }: Pick<Turn, "unsure">, reflex: Reflex): Reflex["answer"] {
    const question = currentQuestion(timeline);
    const isCheck = question?.kind === "check";
    if (consent.isOpen) return reflex.answer;
    if (!question || (isCheck && unsure && reflex.answer === "yes")) return undefined;
    return (
      reflex.answer ?? ((reflex.resumes && !isCheck) || unfinished.isAccepted(reflex) ? "yes" : undefined)
    );
  }

  /** Falling silent and stopping are safe, so they do not wait for the turn to be committed. */
  function begin(turn: Turn): Exchange | undefined {
    const language = languageOf(turn);
    const { reflex, concern } = hear(turn, language, isActing());
    if (!reflex) return undefined;
    settled ??= languageSet.code;
    languageSet.use(language);
    const resumed = consent.isOpen ? undefined : unfinished.resumedBy(reflex);
    const continued = reflex.redirects || reflex.only || resumed ? undefined : continuedBy(turn);
    interrupt();
    continued?.cancel(CONTINUED);
    const whole = continued && joined(continued.turn, turn);

    if (turn.mode === "spoken" && !reflex.only && !resumed) feed.release(brainPool.linkFor(language));
    const own = whole ? reflexesOf()(whole.text, { acting: false }) : reflex;
    heeded = start({ ...(whole ?? turn), language }, resumed ? { ...own, only: "hush" } : own, {
      concern,
      resumed,
    });
    return heeded;
  }

  function start(turn: Turn, reflex: Reflex, given: Pick<Opening, "concern" | "resumed"> = {}): Exchange {
    const link = brainPool.linkFor(turn.language ?? "");
    const earlier = [...open];
    const ready = Promise.all([
      ...earlier.map(({ recorded }) => recorded),
      ...speech().map(({ done }) => done),
    ]);
    const exchange = startExchange(turn, reflex, { ...given, ready, earlier }, { ...setup, link });
    open.add(exchange);
    void exchange.done.then(() => {
      unfinished.note(exchange.job, turn.startMs);
      open.delete(exchange);
      refresh();
    });
    return exchange;
  }

  function retract(): void {
    proposed?.cancel("retracted");
    proposed = undefined;
    languageSet.use(settled);
    settled = undefined;
  }

  function commit(turn: Turn): void {
    const holds = !listening.takesGazeLate() || proposed?.reflex.only !== undefined;
    const speculated = holds && proposed?.turn.id === turn.id ? proposed : undefined;
    if (speculated) proposed = undefined;
    else retract();
    answered = speculated ?? begin(turn);
    settled = undefined;
    stopping.conclude(answered);
    if (!answered) return void timeline.publish("turn.ignored", { id: turn.id });
    if (turn.mode === "spoken" && !answered.reflex.only) feed.keep();
    const { answer } = answered.reflex;
    if (consent.isOpen) consent.hear(turn, answer);
    else if (answer) answerQuestion(timeline, answer);
    answered.commit();
  }

  /** Lets the brain read the scene, the history and the words so far before the turn comes. */
  async function getReady(text?: string): Promise<void> {
    const now = clock.now();
    const blank: Turn = { id: "", text: "", confidence: 1, mode: "typed", startMs: now, endMs: now };
    const context = clock.isReal ? await setup.contextFor(blank, signal) : undefined;
    if (open.values().every(({ thinking }) => !thinking))
      brainPool.linkFor(languageSet.code).send({ type: "listening", history: history.read(), context, text });
  }

  function refresh(): void {
    nextCue();
    if (open.size === 0) brainPool.retire();
    status.refresh();
  }

  const nextCue = watchCues({
    clock,
    timeline,
    signal,
    isQuiet: () =>
      speech().length === 0 &&
      !timeline.latest("speech.changed")?.data.speaking &&
      !consent.isOpen &&
      open.values().every(({ thinking }) => !thinking),
    prompt(turn) {
      interrupt();
      start({ ...turn, language: languageSet.code }, { stops: false, redirects: false }).commit();
      status.refresh();
    },
  });

  timeline.on(
    ["turn.proposed", "turn.retracted", "turn.committed"],
    (event) => {
      if (event.topic === "turn.committed") commit(event.data);
      else if (event.topic === "turn.proposed") {
        retract();
        proposed = begin(event.data);
      } else if (proposed?.turn.id === event.data.id) retract();
      status.refresh();
    },
    signal,
  );
  timeline.on(
    ["speech.changed", "status.changed"],
    ({ data }) => {
      const hasTime = "speaking" in data ? data.speaking : data.status === "listening";
      if (open.size === 0 && speech().length === 0) history.dropUntrustedText();
      if (hasTime) void getReady();
    },
    signal,
  );
  timeline.on(
    "speech.partial",
    ({ data }) => {
      // A long turn should not have to reach its first pause before the robot stops or falls silent.
      const heard = { ...data, startMs: timeline.latest("speech.changed")?.at ?? 0, endMs: clock.now() };
      if (hear({ ...heard, mode: "spoken" }, languageOf(data), false).reflex) interrupt();
      void getReady(data.text);
    },
    signal,
  );
  /** Words that no exchange will answer yet, or ever, may still be a warning. */
  function overhear(words: Pick<Turn, "text" | "language">): void {
    heeded = undefined;
    stopping.heed(words, reflexesOf(languageOf(words))(words.text, { acting: false }));
  }
  timeline.on(
    "speech.unclear",
    // What cannot be made out while the robot speaks is mostly its own echo.
    ({ data }) => (data.text || speech().length === 0) && overhear(data),
    signal,
  );
  let lastHeld: string | undefined;
  timeline.on(
    "desk.changed",
    ({ data }) => {
      const turn = data.heldTurns.at(-1);
      if (!turn || turn.id === lastHeld) return;
      lastHeld = turn.id;
      overhear(turn);
      stopping.conclude();
    },
    signal,
  );
  timeline.on("touch.felt", interrupt, signal);
  timeline.on("talk.pressed", ({ data }) => data.pressed && interrupt(), signal);
  timeline.on(
    "halt.changed",
    ({ data }) => data.halted && open.forEach((one) => void one.cancel(data.reason)),
    signal,
  );
  void getReady();
  watchAsides({ timeline, runner, history, phrases, signal });
  watchFaults({ clock, timeline, runner, phrases, signal });

  return { interrupt, cancel: (reason) => cancel(reason), ask: consent.ask, refresh, idle: status.idle };
}
