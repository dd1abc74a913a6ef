import { nameKey } from "../../../contracts/people.ts";
import type { IdleGate, ObjectSight, ThingsStore } from "../../../contracts/sight.ts";
import type { AppearanceModel, Captioner, Colour, Finder, Frame } from "../../../contracts/vision.ts";
import { InputError, messageOf } from "../../../core/errors.ts";
import type { Part } from "../../../core/part.ts";
import type { Scope } from "../../../core/tool.ts";
import { answerAll, createStills } from "../answers/answerer.ts";
import type { Asking } from "../answers/asking.ts";
import { isPlain, readQuestions } from "../answers/reading.ts";
import { cropped, objectsWithin } from "../windows.ts";
import type { VisionWords } from "../words.ts";
import { christen, createCloseLook, isPerson, MOST_CROPS, objectsIn, shownIn } from "./close-look.ts";
import { withoutArticle } from "./find.ts";
import { createOverlapWatch } from "./overlaps.ts";
import type { Eyes } from "./see.ts";
import { createTaught, LEAST_SIDE_PX } from "./taught.ts";
import { createViews, type Views } from "./views.ts";
import { watch } from "./watch.ts";

export interface Vision extends Eyes {
  captioner: Captioner;
  /** What questions are answered with. The vision-language model is loaded when it is first asked for. */
  answerer(): Promise<Pick<Asking, "model" | "english" | "isEnglish">>;
  /** Its model is loaded when it is first needed. A search may fail with ModelLoading until then. */
  finder(): Promise<Finder>;
}

/** Each model is asked for only when there is work for it, and must be loaded once. */
export interface SightOptions {
  vision(): Promise<Vision>;
  appearance(): Promise<AppearanceModel>;
  words(): VisionWords;
  store: ThingsStore;
  idleGate: IdleGate;
}

/** While watching, one track is looked at closely this often, and the same one no more often than `dueMs`. */
const RECOGNISING = { everyMs: 600, dueMs: 5000 };
const LONGEST_NAME = 100;

function checked(name: string): string {
  const plain = name.replace(/\s+/g, " ").trim();
  if (/[\p{L}\p{N}]/u.test(plain) && plain.length <= LONGEST_NAME) return plain;
  throw new InputError(
    `A thing's name must have a letter or a digit, and at most ${LONGEST_NAME} characters.`,
  );
}

/** Watches every camera, and looks on request. */
export function createSight({
  vision,
  appearance,
  store,
  idleGate,
  ...options
}: SightOptions): Part & ObjectSight {
  const taught = createTaught(store, appearance);
  const { findNamed, findTaught, beingShown } = createCloseLook({ vision, appearance, taught });
  let started: { scope: Scope; views: Views } | undefined;
  const stillOf = createStills();
  let labels: readonly string[] | undefined;
  let complaint: string | undefined;
  let last: Promise<unknown> = Promise.resolve();

  /** One piece of work at a time has the tracks, so that each sees them as of its own frame. */
  function inTurn<T>(
    signal: AbortSignal,
    work: (session: { views: Views; words: VisionWords }) => Promise<T>,
  ): Promise<T> {
    const session = started;
    if (!session) throw new Error("Objects cannot be looked for before the session has started.");
    signal.throwIfAborted();
    const done = last.then(() =>
      signal.aborted ? Promise.reject(signal.reason) : work({ views: session.views, words: options.words() }),
    );
    last = done.catch(() => {});
    return held(done, signal);
  }

  /** A model's first download must not hold up a cancel. */
  function held<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
    const { promise, resolve, reject } = Promise.withResolvers<T>();
    const giveUp = (): void => reject(signal.reason);
    signal.addEventListener("abort", giveUp);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
    return started?.scope.clock.hold(promise) ?? promise;
  }

  /** One frame at fine detail, with the names of taught things. */
  function lookClosely(frame: Frame, atMs: number, signal: AbortSignal) {
    return inTurn(signal, async ({ views }) => {
      const view = await views.analyse(frame, atMs, await vision(), "fine", signal);
      await taught
        .recognise(view, MOST_CROPS, RECOGNISING.dueMs, signal)
        .catch((error) => complain(error, signal));
      return { objects: views.publish(view), seen: objectsIn(view) };
    });
  }

  /** The thing keeps this colour, whatever its pixels say in later frames. */
  function settleColour(camera: string, id: string | undefined, colour: Colour): void {
    const track = started?.views
      .get(camera)
      ?.tracker.tracks()
      .find((one) => id && one.id === id);
    if (!track) return;
    track.settledColour = colour;
    track.object = { ...track.object, colour };
    started?.views.report();
  }

  /** Seeing goes on without the taught things, and says so once. */
  function complain(error: unknown, signal: AbortSignal): void {
    signal.throwIfAborted();
    const message = `Taught things are not recognised: ${messageOf(error)}`;
    if (message !== complaint)
      started?.scope.timeline.publish("fault", { part: "objects", message }, { source: "objects" });
    complaint = message;
  }

  const keyOf = (name: string, words: VisionWords): string => nameKey(withoutArticle(name, words));
  /** "The keys" asks for what was taught as "my keys". */
  async function taughtAs(name: string, words: VisionWords): Promise<string | undefined> {
    const names = await taught.names();
    return (
      names.find((one) => nameKey(one) === nameKey(name)) ??
      names.find((one) => keyOf(one, words) === keyOf(name, words))
    );
  }

  return {
    name: "objects",

    start(scope) {
      const { signal, clock } = scope;
      started = { scope, views: createViews(scope, options.words) };
      scope.timeline.on(["memory.changed", "encounter.ended"], taught.refresh, signal);
      const outlineOverlaps = createOverlapWatch(scope);
      let recognisedMs = -Infinity;
      void watch(scope, idleGate, async ({ data: frame, at }) => {
        const eyes = await clock.hold(vision());
        labels = eyes.detector.labels;
        await inTurn(signal, async ({ views }) => {
          // A look on request may have taken a later frame meanwhile.
          if (at <= (views.get(frame.camera)?.shot.atMs ?? -Infinity)) return;
          const view = await views.analyse(frame, at, eyes, "live", signal);
          views.publish(view);
          await outlineOverlaps(view, eyes);
          if (clock.now() - recognisedMs < RECOGNISING.everyMs) return;
          recognisedMs = clock.now();
          await taught
            .recognise(view, 1, RECOGNISING.dueMs, signal)
            .catch((error) => complain(error, signal));
        });
      });
    },

    // The vision-language model takes seconds, so it works outside the tracks' turn and watching goes on.
    async inspect(frame, atMs, signal, window) {
      const { objects, seen } = await lookClosely(frame, atMs, signal);
      const picture = window ? cropped(frame.picture, window) : frame.picture;
      const shown = window ? objectsWithin(window, seen) : seen;
      const captioning = vision().then(({ captioner }) => captioner.caption(picture, shown, signal));
      return { objects, caption: await held(captioning, signal) };
    },

    async ask(frame, atMs, question, signal) {
      const still = await stillOf(frame, atMs, async () => (await lookClosely(frame, atMs, signal)).objects);
      const answering = vision().then(async ({ answerer, detector }) =>
        answerAll(still, question, {
          ...(await answerer()),
          labels: detector.labels,
          words: options.words(),
          signal,
        }),
      );
      const answers = await held(answering, signal);
      for (const { about, colour } of answers) if (colour) settleColour(frame.camera, about?.id, colour);
      return { account: answers.map(({ account }) => account).join(" "), object: answers.at(-1)?.about?.id };
    },

    plainlyAbout(text) {
      const readings = labels ? readQuestions(text, labels, options.words()) : [];
      const arePlain = readings.length > 0 && readings.every((one) => isPlain(one, options.words()));
      return arePlain ? readings.flatMap(({ mentions }) => mentions.map(({ label }) => label)) : undefined;
    },

    search: async (frame, atMs, asked, signal) =>
      inTurn(signal, async ({ views, words }) => {
        const name = checked(asked);
        const label = withoutArticle(name, words);
        const eyes = await vision();
        const view = await views.analyse(frame, atMs, eyes, "fine", signal);
        const known = await taughtAs(name, words);
        let tracks = known ? await findTaught(view, known, withoutArticle(known, words), signal) : [];
        if (tracks.length === 0) tracks = await findNamed(view, label, await eyes.finder(), signal);
        const objects = views.publish(view);
        return tracks.flatMap((track) => objects.filter(({ id }) => id === track.id));
      }),

    teach: async (frame, atMs, given, objectId, signal) =>
      inTurn(signal, async ({ views, words }) => {
        const name = checked(given);
        const view = await views.analyse(frame, atMs, await vision(), "fine", signal);
        const track =
          objectId === undefined
            ? await beingShown(view, withoutArticle(name, words), signal)
            : shownIn(view).find(({ id }) => id === objectId);
        // People are enrolled, with their consent, and never taught.
        const isLearnt = track && !isPerson(track) && Math.min(...track.object.box.slice(2)) >= LEAST_SIDE_PX;
        if (isLearnt)
          christen(view, track, await taught.learn(name, frame.picture, track.object.box, signal));
        return views.publish(view).find(({ id }) => isLearnt && id === track.id);
      }),

    taughtNames: () => taught.names(),
    taughtAs: async (asked) => taughtAs(asked, options.words()),

    async forget(asked) {
      const words = options.words();
      const name = await taughtAs(asked, words);
      if (!name) return false;
      if (!started) return taught.forget(name);
      return inTurn(started.scope.signal, async ({ views }) => {
        for (const { tracker } of views.all()) {
          for (const track of tracker.tracks().filter((one) => one.name === name)) {
            track.name = undefined;
            if (track.adopted && track.foundAs.length === 0) tracker.remove(track);
          }
        }
        views.report();
        return taught.forget(name);
      });
    },
  };
}
