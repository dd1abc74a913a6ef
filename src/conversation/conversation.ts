import type { Clock } from "../core/clock.ts";
import type { Part } from "../core/part.ts";
import type { Runner } from "../core/runner.ts";
import type { Timeline } from "../core/timeline.ts";
import { isMotion, type Run } from "../core/tool.ts";
import type { Brain, BrainSetup } from "../vocabulary/brain.ts";
import type { Language } from "../vocabulary/language.ts";
import { phrase } from "../vocabulary/phrases.ts";
import type { References } from "../vocabulary/references.ts";
import type { Turn } from "../vocabulary/topics.ts";
import type { World } from "../vocabulary/world.ts";
import { createActions } from "./actions.ts";
import { linkBrain } from "./brain-link.ts";
import { createContext } from "./context.ts";
import { type Exchange, type ExchangeSetup, startExchange } from "./exchange.ts";
import { createGrounding } from "./grounding.ts";
import { createHistory } from "./history.ts";
import { isOwnVoice } from "./own-voice.ts";
import { createReflexes } from "./reflexes.ts";
import { watchStatus } from "./status.ts";
import type { Voice } from "./voice.ts";

export interface ConversationOptions {
  clock: Clock;
  timeline: Timeline;
  runner: Runner;
  brain: Brain;
  brainSetup: BrainSetup;
  voice: Voice;
  parts: readonly Part[];
  world: World;
  references: References;
  language: Language["conversation"];
  /** Without it, whatever is heard while the robot speaks is taken for its own voice. */
  fullDuplex: boolean;
  signal: AbortSignal;
}

export interface Conversation {
  interrupt(): void;
  cancel(reason: string): void;
  idle(signal?: AbortSignal): Promise<void>;
}

const STOPPED = "the person said stop";
/** Words that follow a turn more closely than this are the rest of its sentence, which was answered too soon. */
const CONTINUATION_MS = 700;

/** Owns the history, starts an exchange for each turn, and decides what a turn interrupts or cancels. */
export function startConversation(options: ConversationOptions): Conversation {
  const { clock, timeline, runner, voice, world, references, signal } = options;
  const { phrases, words } = options.language;
  const history = createHistory();
  const link = linkBrain(options.brain, options.brainSetup, signal);
  const reflexOf = createReflexes(words);
  const open = new Set<Exchange>();
  const status = watchStatus(timeline, runner, open, signal);
  const speech = (): Run[] => runner.active().filter(({ claims }) => claims.includes("voice"));
  const isActing = (): boolean =>
    runner.active().some(({ claims, actor }) => isMotion(claims) && actor !== "idle") ||
    open.values().some(({ working, thinking }) => working || thinking);
  let proposed: Exchange | undefined;
  /** The exchange of the last committed turn. */
  let answered: Exchange | undefined;
  let apology: Run | undefined;

  const ground = createGrounding({ tools: runner.tools, world, references, phrases });
  const setup: ExchangeSetup = {
    timeline,
    link,
    history,
    phrases,
    contextFor: createContext({ clock, timeline, parts: options.parts, words }),
    sees: options.brain.sees === true,
    actions: createActions(runner, ground, history, references),
    openUtterance: voice.open,
    startUtterance: (utterance, onAudible) =>
      utterance.start((tool, args) => runner.call(tool, args, "brain"), onAudible),
    isWork: ({ tool }) =>
      runner.tools.get(tool)?.claims.some((claim) => claim === "base" || claim === "arm") ?? false,
  };

  function interrupt(): void {
    for (const exchange of open) exchange.hush();
    for (const run of speech().reverse()) run.cancel("interrupted");
  }

  function cancel(reason: string): void {
    for (const exchange of open) exchange.cancel(reason);
    for (const run of runner.active().reverse()) run.cancel(reason);
  }

  function continuedBy({ mode, startMs }: Turn): Exchange | undefined {
    const isRest =
      mode === "spoken" && answered?.turn.mode === mode && startMs - answered.turn.endMs < CONTINUATION_MS;
    return isRest ? answered : undefined;
  }

  /** Falling silent and stopping are safe, so they do not wait for the turn to be committed. */
  function begin(turn: Turn): Exchange | undefined {
    let reflex = reflexOf(turn.text, { acting: isActing() });
    if (reflex.only === "backchannel") {
      if (speech().length > 0 || isActing()) return undefined;
      reflex = { ...reflex, only: undefined };
    }
    if (turn.mode === "spoken" && !reflex.stops && isOwnVoice(timeline, turn, options.fullDuplex))
      return undefined;
    if (reflex.stops) cancel(STOPPED);
    else interrupt();

    const continued = reflex.redirects || reflex.only ? undefined : continuedBy(turn);
    continued?.cancel("the person went on");
    const whole = continued && {
      ...turn,
      startMs: continued.turn.startMs,
      stretches: [continued.turn, turn].flatMap(
        ({ startMs, endMs, stretches }) => stretches ?? [{ startMs, endMs }],
      ),
      text: `${continued.turn.text.replace(/[.!?]$/, "")} ${turn.text}`,
    };

    const earlier = [...open];
    const ready = Promise.all([
      ...earlier.map(({ recorded }) => recorded),
      ...speech().map(({ done }) => done),
    ]);
    const exchange = startExchange(
      whole ?? turn,
      whole ? reflexOf(whole.text, { acting: false }) : reflex,
      { ready, earlier },
      setup,
    );
    open.add(exchange);
    void exchange.done.then(() => {
      open.delete(exchange);
      status.refresh();
    });
    return exchange;
  }

  function retract(): void {
    proposed?.cancel("retracted");
    proposed = undefined;
  }

  timeline.on(
    ["turn.proposed", "turn.retracted", "turn.committed"],
    (event) => {
      if (event.topic === "turn.committed") {
        const speculated = proposed?.turn.id === event.data.id ? proposed : undefined;
        if (speculated) proposed = undefined;
        else retract();
        answered = speculated ?? begin(event.data);
        answered?.commit();
      } else if (event.topic === "turn.proposed") {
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
      if (hasTime && open.values().every(({ thinking }) => !thinking))
        link.send({ type: "listening", history: history.read() });
    },
    signal,
  );
  timeline.on(
    "voice.ended",
    ({ data }) => data.heard && history.add({ role: "robot", text: data.heard }),
    signal,
  );
  timeline.on(
    "speech.partial",
    ({ data }) => {
      // A long turn should not have to reach its first pause before the robot stops or falls silent.
      const { stops, only } = reflexOf(data.text, { acting: false });
      const heard = { ...data, startMs: timeline.latest("speech.changed")?.at ?? 0, endMs: clock.now() };
      if (stops) cancel(STOPPED);
      else if (only !== "backchannel" && !isOwnVoice(timeline, heard, options.fullDuplex)) interrupt();
    },
    signal,
  );
  timeline.on("person.forgotten", ({ data }) => history.forget(data.name), signal);
  timeline.on("touch.felt", interrupt, signal);
  timeline.on(
    "halt.changed",
    ({ data }) => {
      if (!data.halted) return;
      for (const exchange of open) exchange.cancel(data.reason);
      runner.call("say", { text: phrase(phrases, "haltedNow") }, "part");
    },
    signal,
  );
  timeline.on(
    "fault",
    ({ data }) => {
      // A voice that is still broken would fail on the apology too, and apologise for that.
      if (!data.lost || runner.active().some(({ id }) => id === apology?.id)) return;
      apology = runner.call("say", { text: phrase(phrases, `lost.${data.lost}`) }, "part");
    },
    signal,
  );

  return { interrupt, cancel, idle: status.idle };
}
