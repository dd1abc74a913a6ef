import { nameKey } from "../../../contracts/people.ts";
import type { TaughtView, ThingsStore } from "../../../contracts/sight.ts";
import type { AppearanceModel, Picture, PixelBox } from "../../../contracts/vision.ts";
import { dot } from "../../../math/numbers.ts";
import { widened } from "../../../world/boxes.ts";
import { PERSON_LABEL } from "./labels.ts";
import type { Track } from "./track.ts";
import type { View } from "./views.ts";

/** What the robot has been shown. The model is loaded only once there is something to learn or to know again. */
export interface Taught {
  names(): Promise<string[]>;
  /** Gives the name as it was first spelt. */
  learn(name: string, picture: Picture, box: PixelBox, signal: AbortSignal): Promise<string>;
  forget(name: string): Promise<boolean>;
  /** Has the store read again when it is next needed. */
  refresh(): void;
  /** Looks closely at up to `most` of a view's tracks that are due, and names those that it knows. */
  recognise(view: View, most: number, dueMs: number, signal: AbortSignal): Promise<void>;
  /** The one of `boxes` that is most like the thing, if it is like it enough. */
  among(
    name: string,
    picture: Picture,
    boxes: readonly PixelBox[],
    signal: AbortSignal,
  ): Promise<{ box: PixelBox; score: number } | undefined>;
}

/** A crop with a shorter side shows too little to tell things apart. */
export const LEAST_SIDE_PX = 16;

/** The taught thing that an embedding is most like. */
function closest(embedding: Float32Array, views: readonly TaughtView[]): { name?: string; score: number } {
  const scored = views.map(({ name, embedding: known }) => ({ name, score: dot(embedding, known) }));
  return scored.sort((a, b) => b.score - a.score)[0] ?? { score: 0 };
}

/** A box, and the same a little looser and tighter, since a detector never draws it twice alike. */
export const framings = (box: PixelBox): PixelBox[] => [0, 0.12, -0.08].map((by) => widened(box, by));

export function createTaught(store: ThingsStore, appearance: () => Promise<AppearanceModel>): Taught {
  let views: Promise<TaughtView[]> | undefined;
  const load = async (): Promise<TaughtView[]> =>
    (await store.names()).length > 0 ? store.viewsFor((await appearance()).id) : [];
  const known = (): Promise<TaughtView[]> => (views ??= load());

  /** A name belongs to one thing in a view. A track keeps it until another is more like the taught thing. */
  function christen(tracks: readonly Track[], all: readonly TaughtView[], least: number): void {
    const matches = tracks.flatMap((track) =>
      track.embedded ? { track, ...closest(track.embedded.embedding, all) } : [],
    );
    const given = new Set<string>();
    for (const { track, name, score } of matches.sort((a, b) => b.score - a.score)) {
      if (!name || score < least || given.has(name) || !track.visible) continue;
      given.add(name);
      for (const other of tracks) if (other.name === name) other.name = undefined;
      track.name = name;
    }
  }

  return {
    names: () => store.names(),

    async learn(name, picture, box, signal) {
      const model = await appearance();
      await store.add(name, model.id, await model.embed(picture, framings(box), signal));
      views = undefined;
      return (await store.names()).find((stored) => nameKey(stored) === nameKey(name)) ?? name;
    },

    forget(name) {
      views = undefined;
      return store.forget(name);
    },

    refresh() {
      views = undefined;
    },

    async recognise({ tracker, shot: { frame, atMs } }, most, dueMs, signal) {
      const all = await known();
      const ageMs = ({ embedded }: Track): number =>
        embedded ? atMs - embedded.atMs : Number.MAX_SAFE_INTEGER;
      const due = tracker
        .tracks()
        .filter(({ id, visible, object }) => id && visible && object.label !== PERSON_LABEL)
        .filter(
          (track) =>
            ageMs(track) >= dueMs && Math.min(track.object.box[2], track.object.box[3]) >= LEAST_SIDE_PX,
        )
        .sort((a, b) => ageMs(b) - ageMs(a))
        .slice(0, most);
      if (all.length === 0 || due.length === 0) return;
      const model = await appearance();
      const embeddings = await model.embed(
        frame.picture,
        due.map(({ object }) => object.box),
        signal,
      );
      for (const [i, track] of due.entries())
        track.embedded = { embedding: embeddings[i] as Float32Array, atMs };
      christen(tracker.tracks(), all, model.sameThing);
    },

    async among(name, picture, boxes, signal) {
      const [all, model] = await Promise.all([known(), appearance()]);
      const embeddings = await model.embed(picture, boxes, signal);
      return boxes
        .map((box, i) => ({ box, ...closest(embeddings[i] as Float32Array, all) }))
        .filter((match) => match.name === name && match.score >= model.sameThing)
        .sort((a, b) => b.score - a.score)[0];
    },
  };
}
