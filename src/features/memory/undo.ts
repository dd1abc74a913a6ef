import { z } from "zod";
import type { Undoable } from "../../contracts/memory.ts";
import { nameKey } from "../../contracts/people.ts";
import type { Part } from "../../core/part.ts";
import { defineTool, type Scope, ToolFailure } from "../../core/tool.ts";
import { spokenPlace } from "./names.ts";
import { type Holder, type MemorySetup, sayerOf, speakerOf } from "./setup.ts";

interface Choice {
  at: number;
  question: string;
  /** Gives whether it could be done. */
  undo(): Promise<boolean>;
}

const LOOKED_AT = 100;
/** The other kinds are the operator's to bring back. */
const BY_VOICE: readonly Undoable["kind"][] = ["place", "routine", "fact", "talk", "thing"];

/** Undoes the latest deletion, overwrite or renaming of something that is the speaker's, or everybody's. */
export function createUndo(setup: MemorySetup): Part {
  const { store, passing, date } = setup;
  const say = sayerOf(setup);
  /** The names of things that no camera sees are only in the world, and so is their undoing. */
  const named = new Map<string, string>();
  let unnamed: Choice[] = [];

  function questionOf({ kind, text, became }: Undoable): string {
    if (kind === "fact" || kind === "talk") return say("undoSaying", { text });
    if (became === undefined) return say(`undo.${kind}`, { name: text });
    if (became !== text) return say("undoRename", { name: text, now: became });
    return say("undoOverwrite", { name: kind === "place" ? spokenPlace(text, setup) : text });
  }

  async function latestIn(own: Holder["store"], owner: string | undefined): Promise<Choice[]> {
    const change = (await own.undoable(LOOKED_AT)).find(
      ({ kind, people, count }) =>
        BY_VOICE.includes(kind) &&
        (count === 1 || kind === "fact" || kind === "talk") &&
        people.every((person) => owner !== undefined && person === nameKey(owner)),
    );
    return change ? [{ at: change.at, question: questionOf(change), undo: () => own.undo(change.id) }] : [];
  }

  const undo = defineTool({
    name: "undo",
    description:
      "Restore a saved place, fact, routine or name that was deleted from memory. For a thing that was moved, use put_back",
    input: z.strictObject({}),
    claims: [],
    occasional: true,
    sensitive: true,
    async run(_, scope) {
      const [choice] = [
        ...unnamed.slice(-1),
        ...(await latestIn(passing.store, passing.owner)),
        ...(await latestIn(store, speakerOf(scope).owner)),
      ].sort((a, b) => b.at - a.at);
      if (!choice) return say("undoNothing");
      await scope.confirm(choice.question);
      if (!(await choice.undo())) throw new ToolFailure(say("undoBlocked"), { retry: false });
      scope.timeline.publish("memory.changed", {});
      return say("undone");
    },
  });

  function start({ timeline, signal }: Scope): void {
    timeline.on(
      "world.named",
      ({ data: { name, id }, source }) => {
        const before = named.get(name);
        if (id === undefined) named.delete(name);
        else named.set(name, id);
        if (before === undefined || before === id || source === undo.name) return;
        const choice: Choice = {
          at: date(),
          question: say(id === undefined ? "undo.thing" : "undoOverwrite", { name }),
          async undo() {
            unnamed = unnamed.filter((one) => one !== choice);
            if (named.get(name) !== id) return false;
            timeline.publish("world.named", { name, id: before }, { source: undo.name });
            return true;
          },
        };
        unnamed = [...unnamed, choice].slice(-LOOKED_AT);
      },
      signal,
    );
  }

  return { name: "undo", tools: [undo], start };
}
