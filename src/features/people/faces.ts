import type { FaceModel, PeopleStore } from "../../contracts/people.ts";
import type { IdleGate } from "../../contracts/sight.ts";
import type { Picture, PixelBox } from "../../contracts/vision.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import { cacheFolder } from "../../io/folders.ts";
import type { Phrases } from "../../language/phrases.ts";
import { loadFaceModel } from "../../models/faces/face-model.ts";
import { createHub, ModelUnavailable } from "../../models/hub.ts";
import type { Config } from "../../setup/config.ts";
import type { ModelsOptions } from "../../setup/models.ts";
import { planFor } from "../../setup/profile.ts";
import { openStores } from "../../storage/stores.ts";
import { createPeoplePart } from "./people-sight.ts";
import { recogniseFaces } from "./recognition.ts";

/** A scope is known by its signal, which also ends the model's process. */
export interface PeopleScope extends ModelsOptions {
  config: Config;
}

/** No face model is at hand, and the user named none. */
class NoFaceModel extends InputError {}

const loaded = new WeakMap<AbortSignal, Promise<FaceModel>>();
const told = new WeakSet<AbortSignal>();

async function load({ config, signal, onProgress }: PeopleScope, background = false): Promise<FaceModel> {
  const folder = config.models.faces;
  const hub = createHub({ cache: cacheFolder(), signal, offline: config.offline, onProgress });
  try {
    return await loadFaceModel(folder, { hub, signal, threads: planFor(config).threads, background });
  } catch (error) {
    if (folder || !(error instanceof ModelUnavailable)) throw error;
    throw new NoFaceModel(
      `${error.message} Connect to the internet once, or set models.faces to a folder of face models. See docs/vision.md.`,
    );
  }
}

/** Downloaded, loaded and warmed the first time that a scope asks. */
export function faceModelFor(scope: PeopleScope): Promise<FaceModel> {
  const model = loaded.get(scope.signal) ?? load(scope);
  loaded.set(scope.signal, model);
  return model;
}

/** The people in the user's data folder. Only adding somebody creates the file. */
export function openPeople(): PeopleStore {
  return openStores().people;
}

/**
 * The faces in a picture, from left to right, with the names of those who are enrolled. The store is read
 * each time, so forgetting takes effect at once.
 *
 * Seeing things must not depend on a face model. So while nobody is enrolled and the default cannot be
 * downloaded, this gives no faces and says why, once, to `onNotice` or else to standard error.
 */
export async function findFaces(
  picture: Picture,
  scope: PeopleScope,
): Promise<{ box: PixelBox; name: string | null }[]> {
  const { signal, onNotice = (notice) => void process.stderr.write(`${notice}\n`) } = scope;
  const people = openPeople();
  const model = await faceModelFor(scope).catch(async (error) => {
    if (!(error instanceof NoFaceModel) || (await people.list()).length > 0) throw error;
    if (!told.has(signal)) onNotice(`Faces are not looked for: ${error.message}`);
    told.add(signal);
  });
  if (!model) return [];
  const faces = await recogniseFaces(picture, model, await people.facesFor(model.id), signal);
  return faces.map(({ box, name }) => ({ box, name }));
}

export interface PeopleSightOptions extends PeopleScope {
  idleGate: IdleGate;
  /** From the language's people.yaml. */
  phrases: Phrases;
}

/** The part that follows people in live cameras. Without a face model it publishes one fault and rests. */
export function createPeopleSight({ idleGate, phrases, ...scope }: PeopleSightOptions): Part {
  const loadModel = (): Promise<FaceModel> =>
    load(scope, true).catch((error) => {
      throw new InputError(`Faces are not looked for: ${messageOf(error)}`);
    });
  return createPeoplePart({ loadModel, store: openPeople(), idleGate, phrases, date: Date.now });
}
