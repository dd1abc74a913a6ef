import { z } from "zod";
import { type Memory, PERSONAL_KINDS, type Remembered } from "../../contracts/memory.ts";
import { nameKey } from "../../contracts/people.ts";
import { reference } from "../../contracts/standard-tools.ts";
import type { Timeline } from "../../core/timeline.ts";
import { defineTool, type Tool, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { wordList, wordsOf } from "../../language/text.ts";
import { keyOfSaying } from "./names.ts";
import { holdersOf, type MemorySetup, replace, sayerOf, speakerOf } from "./setup.ts";

type Profile = Memory<"profile">;

const SHORTEST_WORD = 4;
const MOST_NAMESAKES = 50;
const TRIES = { most: 5, withinMs: 600_000 };

/** Somebody who is known only by a word is stored as "Ada #1", apart from every other Ada. */
export const nameOfOwner = (owner: string): string => owner.replace(/ #\d+$/, "");

export const profileOf = (owner: string, { store }: MemorySetup): Promise<Profile | undefined> =>
  store.get("profile", owner, nameKey(nameOfOwner(owner)));

/** What a person chooses about being remembered: `secret_word` and `keep_talk`. */
export function profileTools(
  setup: MemorySetup,
  identify: (timeline: Timeline, name: string, owner: string) => void,
): Tool[] {
  const { store, passing, date } = setup;
  const say = sayerOf(setup);
  let misses: { name: string; atMs: number }[] = [];

  function choose(owner: string, old: Profile | undefined, choice: Remembered["profile"]): Promise<void> {
    const [text, data] = [nameOfOwner(owner), { ...old?.data, ...choice }];
    const add = [{ kind: "profile", owner, key: nameKey(text), text, data, at: date() } as const];
    return replace(setup, store, { remove: old ? [old] : [], add });
  }

  async function ownerBy(name: string, word: string): Promise<string | undefined> {
    const namesakes = await store.list({ kinds: ["profile"], key: nameKey(name) }, MOST_NAMESAKES);
    const sealed = namesakes.flatMap(({ owner, data }) => (data.word ? { owner, ...data.word } : []));
    // The answer takes as long for a name that nobody has.
    if (sealed.length === 0) await setup.seal(word);
    for (const { owner, salt, hash } of sealed)
      if ((await setup.seal(word, salt)).hash === hash) return owner;
    return undefined;
  }

  async function newOwner(name: string): Promise<string> {
    for (let number = 1; ; number++)
      if (!(await store.has({ kinds: PERSONAL_KINDS, owner: `${name} #${number}` })))
        return `${name} #${number}`;
  }

  async function dropTalkWith(word: string, holders: ReturnType<typeof holdersOf>): Promise<void> {
    for (const { store: own, owner } of holders) {
      const talk = await own.list({ kinds: ["talk"], owner }, -1);
      await own.remove(talk.filter(({ text }) => wordList([word]).within(wordsOf(text))).map(({ id }) => id));
    }
  }

  /** A wrong word and an unknown name get one answer, so that it tells nobody who is known. */
  async function open(name: string, word: string, scope: ToolScope): Promise<string> {
    const { clock, timeline } = scope;
    misses = misses.filter(({ atMs }) => clock.now() - atMs < TRIES.withinMs);
    if (misses.filter((miss) => miss.name === nameKey(name)).length >= TRIES.most)
      throw new ToolFailure(say("wordTries"), { retry: false });
    const known = await ownerBy(name, word);
    scope.signal.throwIfAborted();
    if (known !== undefined) {
      identify(timeline, name, known);
      return say("welcomeBack", { name });
    }
    misses.push({ name: nameKey(name), atMs: clock.now() });
    await scope.confirm(say("wordNewAsk", { name }));
    const owner = await newOwner(name);
    const asked = await passing.store.list({ kinds: ["fact", "routine"], owner: passing.owner }, -1);
    await choose(owner, undefined, { word: await setup.seal(word) });
    const harmless = asked.filter(({ text }) => !wordList([word]).within(wordsOf(text)));
    await store.put(harmless.map((memory) => ({ ...memory, owner })));
    await passing.store.remove(asked.map(({ id }) => id));
    identify(timeline, name, owner);
    return say("wordSet");
  }

  const secretWord = defineTool({
    name: "secret_word",
    description: "The person gives the secret word by which you know them on another day, or chooses one",
    input: z.strictObject({ word: reference("text", "The word alone").max(100) }),
    claims: [],
    occasional: true,
    sensitive: true,
    async run(args, scope) {
      const word = keyOfSaying(args.word);
      const { name, owner } = speakerOf(scope);
      if (word.length < SHORTEST_WORD) throw new ToolFailure(say("wordShort"), { retry: false });
      passing.secrets.add(word);
      try {
        await dropTalkWith(word, [passing]);
        if (name === undefined) throw new ToolFailure(say("wordNeedsName"), { retry: false });
        if (owner === undefined) return await open(name, word, scope);
        const old = await profileOf(owner, setup);
        const { salt, hash } = old?.data.word ?? {};
        if (salt && (await setup.seal(word, salt)).hash === hash) return say("yourName", { name });
        await scope.confirm(say(salt ? "wordChangeAsk" : "wordAsk"));
        await choose(owner, old, { word: await setup.seal(word) });
        await dropTalkWith(word, holdersOf(scope, setup));
        return say("wordSet");
      } finally {
        scope.timeline.publish("memory.changed", { withdrawn: true });
      }
    },
  });

  const keepTalk = defineTool({
    name: "keep_talk",
    description: "Start or stop keeping this person's conversations from one visit to the next",
    input: z.strictObject({ keep: z.boolean() }),
    claims: [],
    occasional: true,
    sensitive: true,
    async run({ keep }, scope) {
      const speaker = speakerOf(scope);
      if (keep && !setup.keepsTalk) return say("talkOff");
      if (speaker.owner === undefined) return say(keep ? "talkNeedsWord" : "talkNotKept");
      const old = await profileOf(speaker.owner, setup);
      await scope.confirm(say(keep ? "talkAsk" : "talkStopAsk", { days: setup.talkDays }));
      await choose(speaker.owner, old, { keepsTalk: keep });
      scope.timeline.publish("memory.changed", {});
      return say(keep ? "talkKept" : "talkNotKept");
    },
  });
  return [secretWord, keepTalk];
}
