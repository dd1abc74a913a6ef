import { Eye } from "lucide-react";
import type { CSSProperties } from "react";
import { PERSON, ROBOT } from "../../src/contracts/world.ts";
import { useClient, useSession, useStore } from "../context.ts";
import { detailsOf } from "../state/names.ts";
import { useNames } from "../use-names.ts";
import { capitalised } from "../words.ts";
import type { Stage } from "./stage.ts";

const MIN_RADIUS_PX = 12;

/** Names and the gaze ring, over the canvas. As page text they stay sharp, and cost no frame to change. */
export function Markers({ stage, hovered }: { stage: Stage; hovered: string | null }) {
  const { words } = useClient();
  const names = useNames();
  const spots = useStore(stage.spots, (value) => value);
  const gaze = useSession((view) => view.gaze);
  const placements = useSession((view) => view.placements);

  return (
    <div className="markers" aria-hidden="true">
      {[...spots].map(([id, { x, y, radius, kind, plain }]) => {
        const role = id === gaze ? "gaze" : id === hovered ? "hover" : plain ? "name" : undefined;
        if (!role) return null;
        const placement = placements.find((other) => other.id === id);
        const details = role !== "name" && placement && detailsOf(words, names, placement);
        // Over something that is being held, a label would cover the holder's face.
        const held = placement?.at === ROBOT || placement?.at === PERSON;
        const ring = kind === "thing" ? Math.max(MIN_RADIUS_PX, radius + 4) : MIN_RADIUS_PX;
        const style = {
          translate: `${Math.round(x)}px ${Math.round(y)}px`,
          "--ring": `${Math.round(ring)}px`,
        };
        return (
          <div key={id} className="pin" data-role={role} data-kind={kind} style={style as CSSProperties}>
            {role !== "name" && <span className="pin-ring" />}
            <span className="pin-label" hidden={held && id !== hovered}>
              {role === "gaze" && <Eye size={13} />}
              {id === PERSON ? words("you") : capitalised(names(id) ?? id)}
              {details && <small>{details}</small>}
            </span>
          </div>
        );
      })}
    </div>
  );
}
