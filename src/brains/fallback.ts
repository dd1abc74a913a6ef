import type { Brain, BrainInput, BrainOutput, BrainSetup } from "../contracts/brain.ts";
import { ModelUnreachable } from "../contracts/models.ts";
import { after, type Clock } from "../core/clock.ts";
import { messageOf } from "../core/errors.ts";
import { createQueue, type Queue } from "../core/queue.ts";

export interface FallbackOptions {
  /** The clock on which the primary's server takes its time. */
  clock: Clock;
  /** Rejects with ModelUnreachable while the primary's server gives no answer. */
  reach(signal: AbortSignal): Promise<unknown>;
  /** Loads the local brain for a language. It is not called until the primary has failed. */
  local(language: string | undefined): Promise<Brain>;
}

type Asked = Extract<BrainInput, { type: "turn" | "results" }>;

interface Request {
  prompt: Asked;
  isCommitted: boolean;
  isLocal: boolean;
  /** It is for the local brain, which is not given it before the commit. */
  isHeld?: boolean;
  /** The primary has said or done something, so the reply cannot be begun again. */
  hasBegun?: boolean;
}

const FIRST_WAIT_MS = 5000;
const LONGEST_WAIT_MS = 60_000;
/** More than the pieces of sound in the longest turn. */
const BACKLOG = 16_384;
/** More turns than can have work under way. */
const MOST_KEPT = 64;

/** While the primary cannot be reached, a local brain answers, beginning with the very reply that failed. */
export function withFallback(primary: Brain, options: FallbackOptions): Brain {
  /** Why the primary is not being asked. */
  let outage: string | undefined;

  function think(
    setup: BrainSetup,
    input: AsyncIterable<BrainInput>,
    signal: AbortSignal,
  ): Queue<BrainOutput> {
    const outputs = createQueue<BrainOutput>();
    const toPrimary = createQueue<BrainInput>(BACKLOG);
    const locals = new Map<string | undefined, Queue<BrainInput>>();
    const requests = new Map<string, Request>();
    /** The turns whose calls came from a local brain, which is then given their results. */
    let localTurns: string[] = [];
    let isAnnounced = false;
    let waitMs = FIRST_WAIT_MS;

    function probe(): void {
      const check = async (): Promise<void> => {
        // A refusal is an answer too, and the next turn reports it.
        const error = await options.reach(signal).catch((thrown) => thrown);
        if (error instanceof ModelUnreachable) probe();
        else outage = undefined;
      };
      after(options.clock, waitMs, check, signal);
      waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
    }

    /** Only for a committed turn, so that it is not said over the person; and the return only once it is real. */
    function announce(active: boolean): void {
      if (active === isAnnounced) return;
      isAnnounced = active;
      if (active) outputs.push({ id: "", type: "warning", message: outage ?? "" });
      outputs.push({ id: "", type: "fallback", active });
    }

    function localFor(language: string | undefined): Queue<BrainInput> {
      const known = locals.get(language);
      if (known) return known;
      const queue = createQueue<BrainInput>();
      locals.set(language, queue);
      void (async () => {
        const brain = await setup.clock.hold(options.local(language));
        await setup.clock.hold(Promise.resolve(brain.warm?.(setup, signal)));
        for await (const output of brain.think(setup, queue, signal)) outputs.push(output);
      })().catch((error) => {
        locals.delete(language);
        const message = `The local brain cannot take over. ${messageOf(error)}`;
        for (const [id, { isLocal }] of requests) if (isLocal) outputs.push({ id, type: "error", message });
      });
      return queue;
    }

    function handOver(request: Request): void {
      const { prompt, isCommitted } = request;
      const local = localFor(prompt.turn.language);
      request.isLocal = true;
      // A reply made ahead of the commit would be heard before the announcement.
      request.isHeld = !isCommitted && !isAnnounced;
      if (request.isHeld) return;
      localTurns = [...localTurns, prompt.turn.id].slice(-MOST_KEPT);
      if (outage) announce(true);
      local.push(prompt);
      if (prompt.type === "turn" && isCommitted) local.push({ type: "commit", id: prompt.id });
    }

    function ask(prompt: Asked): void {
      const request = { prompt, isCommitted: prompt.type === "results", isLocal: false };
      requests.set(prompt.id, request);
      for (const old of [...requests.keys()].slice(0, -MOST_KEPT)) requests.delete(old);
      if (outage || localTurns.includes(prompt.turn.id)) handOver(request);
      else toPrimary.push(prompt);
    }

    /** Every brain is told of commits, drops and cuts, and ignores those of replies that are not its own. */
    function tell(message: BrainInput): void {
      const request = message.type === "commit" ? requests.get(message.id) : undefined;
      if (message.type === "drop") requests.delete(message.id);
      toPrimary.push(message);
      if (message.type !== "audio" && (message.type !== "listening" || outage))
        for (const local of locals.values()) local.push(message);
      if (!request) return;
      request.isCommitted = true;
      if (request.isHeld) handOver(request);
      else if (request.hasBegun && !outage) announce(false);
    }

    function pass(output: BrainOutput): void {
      const request = requests.get(output.id);
      const isAbsent = output.type === "error" && output.unreachable === true;
      if (isAbsent) {
        if (!outage) probe();
        outage = output.message;
      } else if (request && ["speech", "voice", "call", "done"].includes(output.type)) {
        request.hasBegun = true;
        waitMs = FIRST_WAIT_MS;
        if (request.isCommitted && !outage) announce(false);
      }
      if (isAbsent && request && !request.hasBegun) handOver(request);
      else outputs.push(output);
    }

    if (outage) probe();
    void (async () => {
      for await (const message of input)
        if (message.type === "turn" || (message.type === "results" && message.wantsReply)) ask(message);
        else tell(message);
      for (const queue of [toPrimary, ...locals.values()]) queue.close();
    })().catch(outputs.close);
    void (async () => {
      for await (const output of primary.think(setup, toPrimary, signal)) pass(output);
    })().then(() => outputs.close(), outputs.close);
    return outputs;
  }

  return {
    get hears() {
      return outage ? "text" : primary.hears;
    },
    get endsTurns() {
      return !outage && primary.endsTurns;
    },
    get sees() {
      return !outage && primary.sees;
    },
    async warm(setup, signal) {
      try {
        await primary.warm?.(setup, signal);
      } catch (error) {
        if (!(error instanceof ModelUnreachable)) throw error;
        outage = error.message;
      }
    },
    think,
  };
}
