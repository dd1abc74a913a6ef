import type { PresentPerson } from "../../contracts/sight-topics.ts";
import { listed, type Phrases, phrase } from "../../language/phrases.ts";

const MOST_TOLD = 4;
const AHEAD_RAD = 0.2;

/** Two cameras may show the same stranger, so strangers are counted in the view that has most. Nearest first. */
function everybody(views: readonly PresentPerson[][]): PresentPerson[] {
  const named = new Map(views.flat().flatMap((one) => (one.name ? [[one.name, one] as const] : [])));
  const [fullest = []] = views.toSorted((a, b) => b.length - a.length);
  const strangers = fullest.filter(({ name }) => !name).slice(0, Math.max(0, fullest.length - named.size));
  return [...named.values(), ...strangers].sort((a, b) => a.distanceM - b.distanceM);
}

/** The answer to "who is here?". */
export function sayWho(phrases: Phrases, views: readonly PresentPerson[][]): string {
  const people = everybody(views);
  const names = people.flatMap(({ name }) => name ?? []);
  const count = people.length - names.length;
  if (count > 0) names.push(phrase(phrases, count === 1 ? "stranger" : "strangers", { count }));
  return phrase(phrases, people.length > 0 ? "seen" : "nobody", { people: listed(phrases, "and", names) });
}

/** The line for a brain. It is coarse, so that it changes only when something has happened. */
export function tellWho(phrases: Phrases, views: readonly PresentPerson[][]): string {
  const people = everybody(views);
  const told = people.slice(0, MOST_TOLD).map(({ name, distanceM, bearingRad, lookingMs }) =>
    phrase(phrases, lookingMs > 0 ? "personLooking" : "person", {
      name: name ?? phrase(phrases, "unnamed"),
      metres: Math.max(0.5, Math.round(2 * distanceM) / 2),
      side: phrase(phrases, Math.abs(bearingRad) < AHEAD_RAD ? "ahead" : bearingRad > 0 ? "left" : "right"),
    }),
  );
  if (people.length > told.length) told.push(phrase(phrases, "more", { count: people.length - told.length }));
  return phrase(phrases, told.length > 0 ? "context" : "contextNobody", {
    people: listed(phrases, "and", told),
  });
}
