import type { FaceModel, PeopleStore } from "../../contracts/people.ts";
import type { IdleGate } from "../../contracts/sight.ts";
import { messageOf } from "../../core/errors.ts";
import { createQueue } from "../../core/queue.ts";
import type { Event } from "../../core/timeline.ts";
import type { Scope } from "../../core/tool.ts";
import { briefly } from "../../storage/storing.ts";
import { nameOf } from "./matching.ts";
import { createPresence, type Presence, SOURCE } from "./presence.ts";
import { createRegister, type Register } from "./register.ts";
import { needsVote, showsFace } from "./voting.ts";

export interface WatchSetup {
  /** Called once, at the first frame. If it fails, people are not looked for. */
  loadModel(): Promise<FaceModel>;
  store: PeopleStore;
  idleGate: IdleGate;
}

export interface Watcher {
  presence: Presence;
  register: Register;
  readonly model: FaceModel | undefined;
  /** Why nobody can be seen, as a key of people.yaml. */
  blindness(): "noCamera" | "noModel" | "notYet" | undefined;
  /** Whoever is here is given an embedding of that person from each frame that shows their face well. */
  samplers: Map<string, (embedding: Float32Array) => void>;
}

/** The rest after each frame. An empty room is looked at less often. */
const REST_MS = { busy: 200, empty: 600 };
const CHECK_MS = 1000;
/** A camera that has sent nothing for this long shows nobody. */
const STALE_MS = 5000;
/** Bounds the time that a frame of a crowd takes. The others' turn comes with the next frames. */
const MOST_EMBEDDED = 3;

export async function startWatcher(
  { loadModel, store, idleGate }: WatchSetup,
  scope: Scope,
): Promise<Watcher> {
  const { clock, timeline, signal } = scope;
  const presence = createPresence(timeline);
  const register = createRegister(store, presence, scope);
  const samplers: Watcher["samplers"] = new Map();
  /** Each camera's latest frame, in the order of their turns. */
  const waiting = new Map<string, Event<"camera.framed">>();
  const heardAt = new Map<string, number>();
  const wake = createQueue<void>(1);
  const complaints = new Set<string>();
  let model: FaceModel | undefined;
  let broken = false;
  let checking = false;

  function complain(error: unknown): void {
    const message = messageOf(error);
    if (signal.aborted || complaints.has(message)) return;
    complaints.add(message);
    timeline.publish("fault", { part: SOURCE, message });
  }

  async function check(): Promise<void> {
    for (;;) {
      await clock.sleep(CHECK_MS, signal);
      await register.refresh().catch(complain);
      for (const [camera, at] of heardAt) {
        if (clock.now() - at < STALE_MS) continue;
        heardAt.delete(camera);
        waiting.delete(camera);
        presence.close(camera);
      }
    }
  }

  async function analyse(event: Event<"camera.framed">, faces: FaceModel): Promise<void> {
    const { camera, picture } = event.data;
    const found = await clock.hold(faces.detect(picture, signal));
    if (!heardAt.has(camera)) return;
    const anybody = register.people.some(({ photos }) => faces.id in photos);
    const due = presence
      .see(event, found)
      .filter((track) => track.id && showsFace(track))
      .filter((track) => samplers.has(track.id ?? "") || (anybody && needsVote(track)))
      .sort((a, b) => a.votedAt - b.votedAt)
      .slice(0, MOST_EMBEDDED);
    for (const track of due) {
      await idleGate.wait(signal);
      const [embedding] = await clock.hold(faces.embed(picture, [track.last.face], signal));
      if (!embedding) continue;
      samplers.get(track.id ?? "")?.(embedding);
      // Read after the slow part, so that somebody who was forgotten meanwhile is not named.
      const known = await register.facesFor(faces.id).catch(complain);
      if (known) presence.match(camera, track, nameOf(embedding, known, faces.rule));
    }
    presence.publish(camera);
  }

  async function watch(): Promise<void> {
    for await (const _ of wake) {
      await idleGate.wait(signal);
      model ??= await clock.hold(loadModel());
      while (waiting.size > 0) {
        await idleGate.wait(signal);
        const [event] = waiting.values();
        if (!event) break;
        waiting.delete(event.data.camera);
        await analyse(event, model).catch(complain);
        await clock.sleep(presence.views().flat().length > 0 ? REST_MS.busy : REST_MS.empty, signal);
      }
    }
  }

  function keepChecking(): void {
    if (!checking) check().catch(complain);
    checking = true;
  }

  // With no camera and nobody enrolled there is nothing to keep up with, and no timer runs.
  await briefly(
    clock,
    register.refresh().then(() => register.people.length > 0 && keepChecking(), complain),
  );
  timeline.on(
    "camera.framed",
    (event) => {
      if (event.data.mount === "person") return;
      keepChecking();
      heardAt.set(event.data.camera, event.seenAt);
      if (!broken) waiting.set(event.data.camera, event);
      wake.push();
    },
    signal,
  );
  signal.addEventListener("abort", () => wake.close(), { once: true });
  watch().catch((error) => {
    broken = true;
    waiting.clear();
    complain(error);
  });

  return {
    presence,
    register,
    samplers,
    get model() {
      return model;
    },
    blindness() {
      if (heardAt.size === 0) return "noCamera";
      if (broken) return "noModel";
      return presence.views().length === 0 ? "notYet" : undefined;
    },
  };
}
