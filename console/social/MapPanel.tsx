import { useMemo, useState } from "react";
import type { FloorMap } from "../../src/contracts/body.ts";
import type { SavedPlace, Seen } from "../../src/contracts/memory.ts";
import type { Point } from "../../src/math/geometry.ts";
import { type Asking, Confirm } from "../Confirm.tsx";
import { useClient, useSession } from "../context.ts";
import { useCall, useOffers } from "../sight/use-call.tsx";
import { EditableRow } from "./EditableRow.tsx";
import { useRequest } from "./request.tsx";
import { UndoList } from "./UndoList.tsx";

const NONE: SavedPlace[] = [];
const MARGIN_M = 1.5;

const TAKEN_FROM = 50;

const pathOf = ({ id, version }: Seen): string => `/memory/${id}?version=${version}`;

/** The free and the taken cells, each as one path of runs along the rows. */
function outlinesOf({ width, cells }: FloorMap): Record<"free" | "taken", string> {
  const paths = { free: "", taken: "" };
  const kindOf = (cell = -1) => (cell < 0 ? undefined : cell < TAKEN_FROM ? "free" : "taken");
  for (let from = 0, to = 1; from < cells.length; to++) {
    const kind = kindOf(cells[from]);
    if (to % width > 0 && to < cells.length && kindOf(cells[to]) === kind) continue;
    if (kind) paths[kind] += `M${from % width} ${Math.floor(from / width)}h${to - from}v1h${from - to}z`;
    from = to;
  }
  return paths;
}

function Plan({ places }: { places: readonly SavedPlace[] }) {
  const { words } = useClient();
  const map = useSession((view) => view.map);
  const pose = useSession(({ robot }) => robot?.pose);
  const outlines = useMemo(() => map && outlinesOf(map), [map]);
  const floor = map && {
    ...map.origin,
    width: map.width * map.metresPerCell,
    height: map.height * map.metresPerCell,
  };
  const points: Point[] = floor
    ? [floor, { x: floor.x + floor.width, y: floor.y + floor.height }]
    : [pose ?? { x: 0, y: 0 }, ...places.map((place) => place.pose)];
  const margin = floor ? 0.2 : MARGIN_M;
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => -y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  const [width, height] = [Math.max(...xs) + margin - left, Math.max(...ys) + margin - top];
  const unit = Math.max(width, height) / 36;
  return (
    <svg
      className="floor-plan"
      role="img"
      aria-label={words(map ? "map.picture" : "map.none")}
      viewBox={`${left} ${top} ${width} ${height}`}
    >
      {map && (
        <g
          transform={`translate(${map.origin.x} ${-map.origin.y}) scale(${map.metresPerCell} ${-map.metresPerCell})`}
          shapeRendering="crispEdges"
        >
          <path d={outlines?.free} fill="#fffefc" />
          <path d={outlines?.taken} fill="#4a5052" />
        </g>
      )}
      {places.map(({ id, name, pose: { x, y } }) => (
        <g key={id} transform={`translate(${x} ${-y}) scale(${unit / 16})`}>
          <circle r={8} />
          <text y={-14}>{name}</text>
        </g>
      ))}
      {pose && (
        <path
          fill="#5b3df5"
          d="M1 0 L-.7 .7 L-.3 0 L-.7 -.7 Z"
          transform={`translate(${pose.x} ${-pose.y}) rotate(${(-180 * pose.yawRad) / Math.PI}) scale(${unit})`}
        />
      )}
    </svg>
  );
}

export function MapPanel() {
  const { words, problem } = useClient();
  const places = useSession((view) => view.places ?? NONE);
  const hasMap = useSession(({ map }) => map !== undefined);
  const maps = useOffers("make_map");
  const { ready: isFree, note, call } = useCall();
  const edits = useRequest();
  const [name, setName] = useState("");
  const [isChecking, setChecking] = useState(false);
  const [asking, ask] = useState<Asking>();
  const ready = isFree && !isChecking;
  const manage = (action: string, args: object): Promise<boolean> =>
    call("places", { action, ...args }, String);

  async function save(): Promise<void> {
    if (await manage("save", { name })) setName("");
  }

  async function saveOrAsk(): Promise<void> {
    setChecking(true);
    const answer: { place?: { text: string } } | undefined = await fetch(
      `/memory/place?${new URLSearchParams({ name })}`,
    )
      .then((response) => response.json())
      .catch(() => undefined);
    setChecking(false);
    if (!answer) problem.set(words("callLost"));
    else if (!answer.place) await save();
    else
      ask({
        question: words("map.moveAsk", { name: answer.place.text }),
        action: words("map.move"),
        act: save,
      });
  }

  return (
    <section className="sheet" aria-label={words("tab.map")}>
      <Plan places={places.filter(({ isOnMap }) => isOnMap)} />
      {!hasMap && <p className="quiet">{words("map.none")}</p>}
      <ul className="entries">
        {places.map(({ id, memory, name: own, isOnMap, usual }) => (
          <EditableRow
            key={id}
            name={own}
            value={own}
            deleteQuestion={words("deleteAskPlace", { name: own })}
            editNote={words("editNotePlace")}
            onEdit={(to) => edits.send("PUT", pathOf(memory), "saved", { text: to })}
            onDelete={() => edits.send("DELETE", pathOf(memory), "deleted")}
            actions={
              <button
                type="button"
                className="button"
                disabled={!ready}
                aria-label={words(isOnMap ? "map.goTo" : "map.loadOf", { name: own })}
                onClick={() =>
                  isOnMap
                    ? call("go", { target: id }, () => words("map.arrived", { name: own }))
                    : manage("load_map", { name: id })
                }
              >
                {words(isOnMap ? "map.go" : "map.load")}
              </button>
            }
          >
            <strong>{own}</strong>
            <small>{isOnMap ? usual.join(", ") : words("map.elsewhere")}</small>
          </EditableRow>
        ))}
      </ul>
      {edits.note}
      <form
        className="row setting"
        onSubmit={(event) => {
          event.preventDefault();
          void saveOrAsk();
        }}
      >
        <input
          aria-label={words("map.name")}
          placeholder={words("map.name")}
          maxLength={60}
          value={name}
          onChange={({ target }) => {
            setName(target.value);
            ask(undefined);
          }}
        />
        <button type="submit" className="button" data-main disabled={!ready || !name.trim()}>
          {words("map.save")}
        </button>
        {maps && (
          <button
            type="button"
            className="button"
            disabled={!ready}
            onClick={() => call("make_map", {}, () => words("map.made"))}
          >
            {words("map.make")}
          </button>
        )}
      </form>
      {asking && <Confirm asking={asking} onClose={() => ask(undefined)} />}
      {note}
      <UndoList path="/memory/undo" edition={places} kinds={["place", "map"]} send={edits.send} />
    </section>
  );
}
