import { UNCONFIRMED } from "../core/runner.ts";
import type { Call } from "../core/tool.ts";
import { phrase } from "../language/phrases.ts";
import type { ExchangeState, Reply } from "./exchange-state.ts";
import { REDIRECTED } from "./unfinished.ts";

/** A question names this many deeds, and counts the rest. */
const MOST_NAMED = 3;

async function isConfirmed(state: ExchangeState, work: readonly Call[], isSuspect = false): Promise<boolean> {
  const { turn, actions, phrases } = state;
  const { signal } = state.controller;
  // What cannot be grounded moves nothing, and is asked about anyway.
  const ready = work
    .map((call) => ({ call, ...actions.prepare(call, turn) }))
    .filter(({ grounded }) => grounded.status === "ready");
  if (ready.length === 0) return true;
  const lines = ready.map(
    ({ call: { tool, args }, intent }) =>
      intent ?? `${[tool.replaceAll("_", " "), ...Object.values(args).map(String)].join(", ")}.`,
  );
  const more =
    lines.length > MOST_NAMED ? [phrase(phrases, "andMore", { count: lines.length - MOST_NAMED })] : [];
  const intent = [...lines.slice(0, MOST_NAMED), ...more].join(" ");
  const isWorded = ready.every((one) => one.intent);
  const key = isSuspect
    ? "confirmRead"
    : !isWorded
      ? "confirmWords"
      : turn.unsure
        ? "confirm"
        : "confirmMeant";
  const question = phrase(phrases, key, { intent, words: turn.text });
  state.isDoubted = !(await state.consent.ask(question, signal, !isSuspect));
  return !state.isDoubted;
}

/** Gets the person's yes where that is needed, waits for earlier work, and runs a reply's calls. */
export async function act(state: ExchangeState, { calls, first, behind, isSuspect }: Reply): Promise<void> {
  const { turn, reflex, earlier, made, controller, recorded, understood, replied } = state;
  const { history, actions, link } = state;
  const [{ signal }, { announce }] = [controller, state.speaking];
  made.asked.push(calls.map(({ tool, args }) => ({ tool, args })));
  made.records.push(calls);
  history.add({ role: "calls", calls });
  const work = state.isDoubted ? calls.filter(state.isWork) : [];
  if (work.length > 0) recorded.resolve();
  if (work.length > 0 && !signal.aborted && !(await isConfirmed(state, work))) controller.abort(UNCONFIRMED);
  understood.resolve(!state.isDoubted);
  if (calls.some(state.isWork) && !signal.aborted) {
    state.job = calls;
    replied.resolve(true);
  }
  const startsWork = !state.working && calls.some(state.isWork);
  state.working ||= startsWork;
  recorded.resolve();
  const ahead = startsWork ? earlier.filter((other) => other.working) : behind;
  if (reflex.redirects) for (const other of ahead) other.cancel(REDIRECTED);
  const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve, { once: true }));
  if (!signal.aborted) await Promise.race([Promise.all(ahead.map((other) => other.done)), stopped]);
  async function allows(call: Call): Promise<boolean> {
    if (!isSuspect || !state.matters(call) || (await isConfirmed(state, [call], true))) return true;
    controller.abort(UNCONFIRMED);
    return false;
  }
  await actions.perform(calls, { spoken: turn, signal, first, announce, allows, offers: link.offers });
  if (calls.some(({ question }) => question)) replied.resolve(true);
}
