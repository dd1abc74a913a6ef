import type { TaskFile } from "../../contracts/task-file.ts";
import type { References } from "../../contracts/world.ts";
import { PERSON, ROBOT, type World } from "../../contracts/world.ts";
import { type Phrases, phrase, tableOf } from "../../language/phrases.ts";
import { type Choices, filled, type Move } from "./moves.ts";

export interface TeamWords {
  world: World;
  references: References;
  /** The language's teamwork.yaml. */
  phrases: Phrases;
}

function nameOf({ world, references }: TeamWords, id: string | undefined): string | undefined {
  const entity = world.get(id ?? "");
  // "Shelf 2" takes no article.
  return entity && /\d$/.test(entity.label) ? entity.label : id && references.name(id);
}

const namesOf = (words: TeamWords, ids: Readonly<Record<string, string | undefined>>) =>
  Object.fromEntries(Object.entries(ids).map(([key, id]) => [key, nameOf(words, id)]));

export function aimText(words: TeamWords, task: TaskFile, choices: Choices): string {
  return filled(task.aim, namesOf(words, choices));
}

/** A step in words, from the command itself: "pick the ibuprofen from shelf 2". */
export function stepText(words: TeamWords, task: TaskFile, choices: Choices, move: Move): string {
  const { rule, object, source, target, constraint = "" } = move;
  const names = namesOf(words, { ...choices, object, source, target });
  if (!rule)
    return phrase(words.phrases, "check", { constraint: task.constraints[constraint], object: names.object });
  if (source !== ROBOT && source !== PERSON) return filled(rule.say, names);
  return filled(
    rule.sayHolding ?? (rule.say.includes("{source}") ? (tableOf(words.phrases).put ?? "") : rule.say),
    names,
  );
}
