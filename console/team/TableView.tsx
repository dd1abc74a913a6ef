import type { CSSProperties } from "react";
import type { TableBoard } from "../../src/contracts/boards.ts";
import { PERSON, ROBOT } from "../../src/contracts/world.ts";
import type { Point } from "../../src/math/geometry.ts";
import { useClient } from "../context.ts";
import { colourFor, paintOf } from "../room/models/palette.ts";
import { capitalised } from "../words.ts";

/** The table from above. Its things and places are buttons, so that a keyboard can play too. */
export function TableView({ board }: { board: TableBoard }) {
  const { words, send } = useClient();
  const { widthM, depthM, places, things, hands } = board;
  const share = (metres: number, of: number): string => `${(100 * metres) / of}%`;
  const at = ({ x, y }: Point): CSSProperties => ({ left: share(x, widthM), top: share(y, depthM) });
  const held = things.find((thing) => thing.at === PERSON);
  const placeOf = (id: string) => places.find((place) => place.id === id);

  return (
    <div className="table">
      {places.map((place) => (
        <button
          key={place.id}
          type="button"
          className="table-place"
          style={{ ...at(place), width: share(place.widthM, widthM), height: share(place.depthM, depthM) }}
          disabled={!held || place.reach === "robot"}
          aria-label={words("tablePut", { name: place.label })}
          onClick={() => send({ type: "play", move: { put: place.id } })}
        >
          <span>{capitalised(place.label)}</span>
        </button>
      ))}
      <svg className="table-arm" viewBox={`0 0 ${widthM} ${depthM}`} aria-hidden="true">
        <path d={`M${widthM / 2} 0L${hands.robot.x} ${hands.robot.y}`} strokeWidth={widthM / 60} />
      </svg>
      {([ROBOT, PERSON] as const).map((hand) => (
        <span key={hand} className="table-hand" data-hand={hand} style={at(hands[hand])} />
      ))}
      {things.map((thing) => {
        const place = placeOf(thing.at);
        const paint = thing.colour ? paintOf(thing.colour) : colourFor(thing.label);
        return (
          <div key={thing.id} className="table-thing" style={at(thing)}>
            <button
              type="button"
              className="table-grip"
              disabled={held !== undefined || !place || place.reach === "robot"}
              aria-label={words("tableTake", { name: thing.label })}
              onClick={() => send({ type: "play", move: { take: thing.id } })}
            >
              <i style={{ background: paint }}>{thing.marks.length > 0 && "✓"}</i>
              <span>{thing.label}</span>
            </button>
            {place?.action && thing.marks.length === 0 && (
              <button
                type="button"
                className="table-use"
                aria-label={words("tableUse", { action: place.action, name: thing.label })}
                onClick={() => send({ type: "play", move: { use: thing.id } })}
              >
                {place.action}
              </button>
            )}
          </div>
        );
      })}
    </div>
  );
}
