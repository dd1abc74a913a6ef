import { z } from "zod";
import type { FloorMap } from "../../contracts/body.ts";
import type { Memory, Recollect } from "../../contracts/memory.ts";
import { nameKey } from "../../contracts/people.ts";
import { reference } from "../../contracts/standard-tools.ts";
import type { Entity } from "../../contracts/world.ts";
import type { Part } from "../../core/part.ts";
import { defineTool, type Scope, ToolFailure, type ToolScope } from "../../core/tool.ts";
import { listed } from "../../language/phrases.ts";
import { wordsOf } from "../../language/text.ts";
import {
  checkChangeable,
  idOfPlace,
  labelOfPlace,
  MOST_PLACES,
  newPlaceLabel,
  renamedPlace,
  spokenPlace,
} from "./names.ts";
import { type MemorySetup, replace, sayerOf } from "./setup.ts";

export interface PlacesOptions {
  /** Names the frame of the robot's poses where that outlasts a session with no map, as a simulated room's does. */
  frame?: string;
  usualAt(place: string): string[];
}

type Place = Memory<"place">;

const MOST_NAMED = 12;

/** Maps and the places saved on them. A new map erases nothing: the places of the others wait for theirs. */
export function createPlaces(
  setup: MemorySetup,
  { frame, usualAt }: PlacesOptions,
): Part & { recollect: Recollect } {
  const { store, keeping, site, world, references, language, date } = setup;
  const say = sayerOf(setup);
  /** Odometry starts afresh with each session. */
  const unmapped = frame ?? `odometry ${date()}`;
  let scope: Scope;
  let shown: string[] = [];
  /** As they were last read, with the ids of the stored maps that some of them are on. */
  let all: Place[] = [];
  let maps = new Set<string>();

  const mapId = (): string => scope.timeline.latest("map.changed")?.data.id ?? unmapped;
  const spoken = (label: string): string => spokenPlace(label, setup);
  const labelOf = ({ text }: Place): string => labelOfPlace(text, setup) || text;
  const called = (label: string): Place | undefined =>
    all.find((one) => nameKey(labelOf(one)) === nameKey(label));

  /** One that was brought back may find its id taken. */
  function idOf(place: Place): string {
    const id = idOfPlace(place);
    return all.some((one) => one.id < place.id && idOfPlace(one) === id) ? `${id}-${place.id}` : id;
  }

  function entityOf(place: Place): Entity {
    const { pose, formerly = [] } = place.data;
    const isFree = (name: string): boolean =>
      !called(name) &&
      world.all().every(({ id, label }) => shown.includes(id) || nameKey(label) !== nameKey(name));
    const aliases = formerly.filter(isFree);
    return {
      id: idOf(place),
      kind: "place",
      label: labelOf(place),
      ...(aliases.length > 0 && { aliases }),
      standAt: pose,
      position: { x: pose.x, y: pose.y, z: 0 },
    };
  }

  async function read(): Promise<void> {
    const places = await store.list({ kinds: ["place"], owner: site }, MOST_PLACES);
    const stored = new Set<string>();
    for (const key of new Set(places.map(({ data }) => data.map)))
      if (maps.has(key) || (await store.has({ kinds: ["map"], owner: site, key }))) stored.add(key);
    [all, maps] = [places, stored];
  }

  function publish(): void {
    const { timeline } = scope;
    const told = world.all().filter(({ id }) => !shown.includes(id));
    const entities = all
      .filter(({ data }) => data.map === mapId())
      .map(entityOf)
      .filter((place) => told.every(({ label }) => nameKey(label) !== nameKey(place.label)));
    const gone = shown.filter((id) => entities.every((one) => one.id !== id));
    shown = entities.map(({ id }) => id);
    if (gone.length > 0) timeline.publish("world.dropped", { ids: gone }, { source: "memory" });
    if (entities.length > 0) timeline.publish("world.told", { entities }, { source: "memory" });
    const places = all.map((place) => {
      const [id, memory] = [idOf(place), { id: place.id, version: place.version }];
      return {
        id,
        memory,
        name: place.text,
        pose: place.data.pose,
        isOnMap: shown.includes(id),
        usual: usualAt(id),
      };
    });
    timeline.publish("places.changed", { places });
  }

  const refresh = (): Promise<void> => keeping.aside(scope.timeline, () => read().finally(publish));

  function find(given = ""): Place {
    const label = labelOfPlace(given, setup);
    if (!label) throw new ToolFailure(say("placeWhich"));
    const place = called(label) ?? all.find((one) => idOf(one) === given);
    if (!place) throw new ToolFailure(say("placeUnknown", { place: label }));
    return place;
  }

  async function save(given: string, { confirm }: ToolScope): Promise<string> {
    const [text, pose, map] = [newPlaceLabel(given, setup), world.pose(), mapId()];
    if (!pose) throw new ToolFailure(say("noPose"));
    const old = called(text);
    if (old) checkChangeable(old, setup);
    await confirm(say(old ? "placeMove" : "placeSaveAsk", { place: spoken(text), name: text }));
    const place = {
      kind: "place",
      owner: site,
      key: nameKey(text),
      text,
      at: date(),
      data: { pose, map },
    } as const;
    // A renamed place may still have the id that goes with this name.
    let id = old ? idOfPlace(old) : idOfPlace(place);
    for (let n = 2; !old && all.some((one) => idOfPlace(one) === id); n++) id = `${idOfPlace(place)}-${n}`;
    const add = [{ ...place, data: { ...old?.data, pose, map, id } }];
    await replace(setup, store, { remove: old ? [old] : [], add, at: date() });
    return say(map === unmapped && !frame ? "placeSavedForNow" : "placeSaved", { place: spoken(text) });
  }

  async function rename(place: Place, to: string, { confirm }: ToolScope): Promise<string> {
    const renamed = await renamedPlace(place, to, setup);
    await confirm(say("placeRenameAsk", { name: place.text, to: renamed.text }));
    await replace(setup, store, { remove: [place], add: [renamed], at: date() });
    return say("placeRenamed", { place: spoken(renamed.text) });
  }

  async function remove(place: Place, { confirm }: ToolScope): Promise<string> {
    checkChangeable(place, setup);
    await confirm(say("placeDeleteAsk", { name: place.text }));
    await replace(setup, store, { remove: [place], at: date() });
    return say("placeDeleted", { place: spoken(labelOf(place)) });
  }

  async function load(given: string | undefined, { step }: ToolScope): Promise<string> {
    const key = given ? find(given).data.map : undefined;
    const [map] = await store.list({ kinds: ["map"], owner: site, key }, 1);
    if (!map || !setup.has("load_map")) throw new ToolFailure(say("noMap"));
    await step("load_map", { id: map.key });
    return say("mapLoaded");
  }

  const places = defineTool({
    name: "places",
    description:
      "Save the spot where the robot stands under a name, list, rename or delete saved places, or load a stored map",
    input: z.strictObject({
      action: z.enum(["save", "list", "rename", "delete", "load_map"]),
      name: reference("name", "The place").optional(),
      to: reference("name", "Its new name").optional(),
    }),
    claims: [],
    occasional: true,
    sensitive: true,
    async run({ action, name, to = "" }, own) {
      await read();
      if (action === "load_map") return load(name, own);
      if (action === "list") {
        publish();
        const names = shown.slice(0, MOST_NAMED).map(references.name);
        return names.length > 0
          ? say("placeList", { places: listed(language().memory.phrases, "and", names) })
          : say("noPlaces");
      }
      const line = await (action === "save"
        ? save(name ?? "", own)
        : action === "rename"
          ? rename(find(name), to, own)
          : remove(find(name), own));
      await refresh();
      return line;
    },
  });

  async function adopt(map: FloorMap, before: string): Promise<void> {
    const hadPlaces = shown.length > 0;
    publish();
    const isNew = !(await store.has({ kinds: ["map"], owner: site, key: map.id }));
    await store.put([{ kind: "map", owner: site, key: map.id, text: map.id, data: map, at: date() }]);
    maps.add(map.id);
    if (isNew && map.id !== before && hadPlaces) scope.call("say", { text: say("placesKept") });
  }

  return {
    name: "places",
    tools: [places],
    recollect(words) {
      const away = all.filter(({ data }) => data.map !== mapId());
      const [id] = setup.referencesTo(away.map(entityOf)).named(words);
      const place = away.find(
        (one) => idOf(one) === id && wordsOf(words).includes(wordsOf(one.text).at(-1) ?? ""),
      );
      if (!place || !maps.has(place.data.map)) return undefined;
      // With no map in use, loading one loses nothing.
      const mayLoad = mapId() === unmapped && setup.has("load_map");
      const remedy = mayLoad
        ? [{ tool: "places", args: { action: "load_map", name: place.text } }]
        : undefined;
      return { line: say("otherMap", { place: spoken(place.text) }), remedy };
    },
    start(given) {
      scope = given;
      const { timeline, signal } = given;
      let current = mapId();
      void keeping.aside(timeline, async () => {
        const stored = frame === undefined ? undefined : await store.get("map", site, frame);
        if (stored && mapId() === frame) timeline.publish("map.changed", stored.data, { source: "memory" });
      });
      void refresh();
      timeline.on(
        "map.changed",
        ({ data, source }) => {
          const before = current;
          current = data.id;
          // A robot that maps as it goes sends the same map again every few seconds.
          const isDue = data.id !== before || timeline.latest("run.started")?.data.claims.includes("base");
          if (source !== "memory" && isDue) void keeping.aside(timeline, () => adopt(data, before));
        },
        signal,
      );
      timeline.on(
        "memory.changed",
        () => {
          maps = new Set();
          void refresh();
        },
        signal,
      );
      timeline.on("run.ended", ({ data }) => data.tool === "go" && shown.length > 0 && refresh(), signal);
    },
  };
}
