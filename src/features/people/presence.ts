import type { Face } from "../../contracts/people.ts";
import type { PersonChange, PresentPerson } from "../../contracts/sight-topics.ts";
import type { Event, Timeline } from "../../core/timeline.ts";
import { poseInRoom } from "../../world/optics.ts";
import { headOf } from "./head.ts";
import { advance, isGone, pair, presentOf, type Track } from "./tracks.ts";
import { vote } from "./voting.ts";

export const SOURCE = "people";

/** Who is in each camera's view. It publishes every change. */
export interface Presence {
  /** Moves a camera's tracks on by the faces of one frame, and gives them. */
  see(frame: Event<"camera.framed">, faces: readonly Face[]): Track[];
  /** Counts what an embedding of a track's face matched. */
  match(camera: string, track: Track, name: string | null): void;
  publish(camera: string): void;
  /** Everybody leaves the view of a camera that has stopped. */
  close(camera: string): void;
  /** Takes a name from every track, and gives the ids that have had it. */
  unname(name: string): string[];
  cameras(): string[];
  views(): PresentPerson[][];
}

interface View {
  width: number;
  height: number;
  atMs: number;
  tracks: Track[];
}

export function createPresence(timeline: Timeline): Presence {
  const views = new Map<string, View>();
  let lastId = 0;
  const newId = (): string => `face-${++lastId}`;

  function tell(change: PersonChange, { id, name }: Track, at?: number): void {
    if (!id) return;
    const data = { change, id, ...(name !== undefined && { name }) };
    timeline.publish("person.changed", data, { source: SOURCE, at });
  }

  function publish(camera: string): void {
    const view = views.get(camera);
    if (!view) return;
    const { width, height, atMs, tracks } = view;
    const people = tracks.flatMap(presentOf);
    timeline.publish("people.seen", { camera, width, height, people }, { source: SOURCE, at: atMs });
  }

  return {
    publish,
    cameras: () => [...views.keys()],
    views: () => [...views.values()].map(({ tracks }) => tracks.flatMap(presentOf)),

    see({ data: frame, at: atMs }, faces) {
      const robot = timeline.between("robot.moved", -Infinity, atMs).at(-1)?.data;
      const pose = poseInRoom(frame, robot) ?? frame.pose;
      const sightings = faces.flatMap((face) => {
        const head = headOf(frame, face);
        return head ? [{ face, head, pose, atMs }] : [];
      });
      const before = views.get(frame.camera)?.tracks ?? [];
      const pairs = pair(before, sightings);
      const tracks = [...new Set([...before, ...pairs.keys()])].filter((track) => {
        for (const change of advance(track, atMs, pairs.get(track), newId)) tell(change, track, atMs);
        if (!isGone(track, atMs)) return true;
        tell("left", track, atMs);
        return false;
      });
      views.set(frame.camera, { width: frame.picture.width, height: frame.picture.height, atMs, tracks });
      return tracks;
    },

    match(camera, track, name) {
      if (vote(track, name, views.get(camera)?.tracks ?? [])) tell("recognised", track, track.last.atMs);
    },

    close(camera) {
      for (const track of views.get(camera)?.tracks.splice(0) ?? []) tell("left", track);
      publish(camera);
      views.delete(camera);
    },

    unname(name) {
      const named = [...views.values()]
        .flatMap(({ tracks }) => tracks)
        .filter((track) => track.name === name || track.votes.includes(name));
      const past = timeline.between("person.changed", -Infinity, Infinity).map(({ data }) => data);
      const ids = [...named, ...past].flatMap((one) => (one.name === name && one.id) || []);
      for (const track of named) Object.assign(track, { name: undefined, votes: [] });
      return [...new Set(ids)];
    },
  };
}
