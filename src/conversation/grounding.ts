import type { CallRecord, Message } from "../contracts/brain.ts";
import type { Recollect } from "../contracts/memory.ts";
import { referencesOf, schemaOf } from "../contracts/schema.ts";
import type { Turn } from "../contracts/topics.ts";
import type { References } from "../contracts/world.ts";
import { PERSON, type World } from "../contracts/world.ts";
import type { Args, Call, Tool } from "../core/tool.ts";
import { listed, type Phrases, phrase } from "../language/phrases.ts";
import { wordsOf } from "../language/text.ts";
import { createMentions } from "./mentions.ts";

export type Grounded =
  /** One set of arguments for each thing meant: several for "both cups". */
  | { status: "ready"; each: Args[] }
  | { status: "ask"; text: string; args: Args; question: NonNullable<CallRecord["question"]> }
  | { status: "unknown"; reason: string; remedy?: Call[] };

export type Ground = (call: Call, spoken: Turn, history: readonly Message[]) => Grounded;

export interface GroundingSetup {
  tools: ReadonlyMap<string, Tool>;
  world: World;
  references: References;
  phrases: Phrases;
  recollect?: Recollect;
}

/** With more candidates than this, a question that names them all is no help. */
const MOST_OFFERED = 4;
/** How far back in the history "it" can reach: about three exchanges. */
const RECENT_MESSAGES = 12;

/** Turns the words in a call into ids, the same way whichever brain made it. */
export function createGrounding({ tools, world, references, phrases, recollect }: GroundingSetup): Ground {
  const mentionsOf = createMentions();

  /** The latest comes first, and within a call what was handled comes before where it went. */
  function idsIn(messages: readonly Message[]): string[] {
    const ids = messages.toReversed().flatMap((message) => {
      if (message.role !== "calls")
        return message.role === "person" ? references.mentioned(message.text) : [];
      return message.calls
        .filter(({ outcome, skipped }) => !skipped && outcome?.status !== "refused")
        .toReversed()
        .flatMap(({ args, outcome }) => [
          outcome?.status === "succeeded" && (outcome.value as Args | undefined)?.object,
          ...Object.values(args),
        ]);
    });
    return ids.filter(
      (id): id is string => typeof id === "string" && id !== PERSON && world.get(id) !== undefined,
    );
  }

  /** What came up before these words of the turn: in its earlier calls, earlier in its text, or in earlier turns. */
  function recentIds(words: string, turn: Turn, history: readonly Message[]): string[] {
    const own = history.findLastIndex((message) => message.role === "person" && message.turnId === turn.id);
    const said = ` ${wordsOf(turn.text).join(" ")} `;
    const before = said.slice(0, Math.max(0, said.indexOf(` ${wordsOf(words).join(" ")} `)));
    const since = own < 0 ? [] : history.slice(own + 1);
    const earlier = (own < 0 ? history : history.slice(0, own)).slice(-RECENT_MESSAGES);
    return [...idsIn(since), ...references.mentioned(before), ...idsIn(earlier)];
  }

  function ask(args: Args, arg: string, candidates: string[], vague: string): Grounded {
    const offered = candidates.length > 0 && candidates.length <= MOST_OFFERED;
    const options = listed(phrases, "or", references.contrast(offered ? candidates : []));
    const key = offered ? "which" : candidates.length > 0 ? "whichOfMany" : vague;
    const text = phrase(phrases, key, { options, count: candidates.length });
    return { status: "ask", text, args, question: { arg, candidates } };
  }

  return (call, spoken, history) => {
    const tool = tools.get(call.tool);
    const refs = tool ? referencesOf(tool).filter(([arg]) => typeof call.args[arg] === "string") : [];
    const args = { ...call.args };
    const sourceArg = refs.find(([, refers]) => refers === "source")?.[0];
    const source = sourceArg && String(args[sourceArg]);
    const seeks = refs.some(([, refers]) => refers === "sought");
    const handles = refs.some(([, refers]) => refers === "thing");
    const moments = mentionsOf(
      call,
      refs.map(([arg]) => arg),
      spoken,
    );
    let destination: string | undefined;
    let several: { arg: string; ids: string[] } | undefined;

    // Places come first, because where a thing is to go helps to tell which thing is meant.
    for (const [arg, refers] of refs.toSorted(
      (a, b) => Number(a[1] === "thing") - Number(b[1] === "thing"),
    )) {
      const words = String(args[arg]);
      const recent = recentIds(words, spoken, history);
      const isTarget = handles && refers === "anything";
      const found = references.resolve(words, {
        refers: refers === "sought" ? "anything" : refers,
        spoken: moments.get(arg) ?? spoken,
        turn: spoken,
        recent: isTarget ? recent.filter((id) => world.get(id)?.kind === "place") : recent,
        source: refers === "source" || isTarget ? undefined : source,
        destination,
      });
      if (refers === "source") {
        // It has done its work once the thing is known; only a search can use it further.
        if (seeks && found.status === "found") args[arg] = found.ids[0];
        else delete args[arg];
      } else if (
        found.status !== "found" &&
        found.status !== "unknown" &&
        !(found.status === "similar" && seeks)
      ) {
        const kept = { ...args, ...(sourceArg && { [sourceArg]: source }) };
        return ask(kept, arg, "ids" in found ? found.ids : [], isTarget ? "vaguePlace" : "vague");
      } else if (refers === "sought") {
        args[arg] = found.status === "found" ? found.ids[0] : words;
        const hint = schemaOf(tool as Tool).properties?.source && recollect?.(words)?.at;
        if (hint) args.source ??= hint;
      } else {
        const id = found.status === "found" ? found.ids[0] : undefined;
        const { kind, at, looks } = world.get(id ?? "") ?? {};
        if (id === undefined || (refers === "thing" && kind === "thing" && !at && !looks?.inView)) {
          const past = recollect?.(id === undefined ? words : references.bare(id));
          const reason = past?.line ?? phrase(phrases, "unknown", { object: references.name(id ?? words) });
          const search = { tool: "find", args: { object: id ?? words, ...(source && { source }) } };
          // A robot that cannot drive has only to look round, which is worth doing for any request.
          const maySearch = tools.has("find") && (refers === "thing" || !tools.has("go"));
          return { status: "unknown", reason, remedy: past?.remedy ?? (maySearch ? [search] : undefined) };
        }
        if (refers === "thing" && id === PERSON)
          return { status: "unknown", reason: phrase(phrases, "notAThing") };
        args[arg] = id;
        if (isTarget) destination = id;
        if (found.status === "found" && found.ids.length > 1 && !isTarget) several = { arg, ids: found.ids };
      }
    }
    return { status: "ready", each: several?.ids.map((id) => ({ ...args, [several.arg]: id })) ?? [args] };
  };
}
