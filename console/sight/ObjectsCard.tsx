import { Eye, X } from "lucide-react";
import { useState } from "react";
import type { ShownObject, ShownView } from "../../src/server/sight-protocol.ts";
import type { ViewPoint } from "../../src/vocabulary/camera.ts";
import { stepWithin } from "../arrows.ts";
import { useClient, useSession } from "../context.ts";
import { capitalised } from "../words.ts";
import { hueOf, nameOf, pointOf } from "./objects.ts";
import { useCall, useOffers } from "./use-call.tsx";

interface ObjectsCardProps {
  views: [camera: string, view: ShownView][];
  chosen: ShownObject | undefined;
  onChoose(camera: string, point: ViewPoint): void;
}

function Naming({ object }: { object: ShownObject }) {
  const { words } = useClient();
  const { ready, note, call } = useCall();
  const [text, setText] = useState("");
  const name = text.trim();
  const label = words("learnLabel", { name: nameOf(words, object) });
  return (
    <form
      className="form"
      onSubmit={async (event) => {
        event.preventDefault();
        if (await call("learn", { name, object: object.id }, () => words("learnDone", { name }))) setText("");
      }}
    >
      <div className="row">
        <input
          aria-label={label}
          placeholder={label}
          maxLength={60}
          value={text}
          onChange={(e) => setText(e.target.value)}
        />
        <button type="submit" className="button" data-main disabled={!ready || !name}>
          {words("learn")}
        </button>
      </div>
      {note}
    </form>
  );
}

/** Everything in view, for those who do not point, and the place where a thing is named. */
export function ObjectsCard({ views, chosen, onChoose }: ObjectsCardProps) {
  const { words, look } = useClient();
  const gaze = useSession((view) => view.gaze);
  const rivals = useSession((view) => view.rivals);
  const learns = useOffers("learn");
  const all = views.flatMap(([camera, view]) =>
    // The detector's order changes with every frame, and a list must hold still.
    view.objects
      .toSorted((a, b) => a.id.localeCompare(b.id, undefined, { numeric: true }))
      .map((object) => ({ camera, view, object })),
  );
  const attended = all.find(({ object }) => object.id === gaze)?.object;
  const tied = all.filter(({ object }) => rivals?.includes(object.id)).map(({ object }) => object.id);
  const values = attended && { name: nameOf(words, attended), rivals: tied.join(", ") };

  return (
    <section className="card" aria-label={words("objects")}>
      <h2>{words("objects")}</h2>
      {all.length === 0 && <p className="quiet">{words("objectsNone")}</p>}
      <ul className="chips">
        {all.map(({ camera, view, object }) => (
          <li key={`${camera} ${object.id}`}>
            <button
              type="button"
              aria-pressed={object.id === gaze}
              tabIndex={object === (attended ?? all[0]?.object) ? 0 : -1}
              onKeyDown={(event) => stepWithin(".chips", event)}
              data-rival={rivals?.includes(object.id)}
              onClick={() => onChoose(camera, pointOf(view, object))}
            >
              <i style={{ background: hueOf(object) }} />
              {capitalised(nameOf(words, object))} <small>{object.id}</small>
            </button>
          </li>
        ))}
      </ul>
      {all.length > 0 && (
        <div className="attended" data-active={attended !== undefined}>
          <Eye size={15} />
          <span role="status">
            {words(!attended ? "gazeHint" : tied.length > 0 ? "gazeTied" : "gazeOn", values)}
          </span>
          {attended && (
            <button
              type="button"
              className="icon-button"
              aria-label={words("gazeClear")}
              onClick={() => look(null)}
            >
              <X size={15} />
            </button>
          )}
        </div>
      )}
      {chosen && learns && <Naming key={chosen.id} object={chosen} />}
    </section>
  );
}
