import { Eye, List, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import type { Placement } from "../../src/contracts/scene.ts";
import { stepWithin } from "../arrows.ts";
import { useClient, useSession } from "../context.ts";
import { detailsOf } from "../state/names.ts";
import { useNames } from "../use-names.ts";
import { capitalised } from "../words.ts";

const GROUPS = [
  ["lookThings", "thing"],
  ["lookFurniture", "place"],
] as const;

interface ChoicesProps {
  chosen(): void;
  hover(id: string | null): void;
}

/** Everything that can be looked at. It is one stop for Tab; the arrow keys move within it. */
export function Choices({ chosen, hover }: ChoicesProps) {
  const { words, look } = useClient();
  const names = useNames();
  const placements = useSession((view) => view.placements);
  const gaze = useSession((view) => view.gaze);
  const isShut = (id?: string): boolean =>
    placements.some((holder) => holder.id === id && holder.form === "container" && holder.state === "closed");
  const inSight = (kind: Placement["kind"]): Placement[] =>
    placements.filter((placement) => placement.kind === kind && !isShut(placement.at));
  const all = GROUPS.flatMap(([, kind]) => inSight(kind));
  const tabStop = all.find(({ id }) => id === gaze) ?? all[0];

  return (
    <div className="choices">
      {GROUPS.map(([heading, kind]) => (
        <section key={kind}>
          <h2>{words(heading)}</h2>
          <ul aria-label={words(heading)}>
            {inSight(kind).map((placement) => (
              <li key={placement.id}>
                <button
                  type="button"
                  aria-pressed={placement.id === gaze}
                  tabIndex={placement === tabStop ? 0 : -1}
                  onKeyDown={(event) => stepWithin(".choices", event)}
                  onFocus={() => hover(placement.id)}
                  onBlur={() => hover(null)}
                  onClick={() => {
                    look(placement.id);
                    chosen();
                  }}
                >
                  {capitalised(names(placement.id) ?? placement.id)}{" "}
                  <small>{detailsOf(words, names, placement)}</small>
                </button>
              </li>
            ))}
          </ul>
        </section>
      ))}
    </div>
  );
}

/** Says where the gaze rests, for eyes and for screen readers. */
export function GazeNote() {
  const { words, look } = useClient();
  const names = useNames();
  const gaze = useSession((view) => view.gaze);
  return (
    <div className="gaze-note" data-active={gaze !== null}>
      <Eye size={16} />
      <span role="status">
        {gaze === null ? words("gazeHint") : words("gazeOn", { name: names(gaze) ?? gaze })}
      </span>
      {gaze !== null && (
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
  );
}

/** The list behind a button, for those who do not point. */
export function LookList({ hover }: Pick<ChoicesProps, "hover">) {
  const { words } = useClient();
  const [open, setOpen] = useState(false);
  const root = useRef<HTMLDivElement>(null);
  const opener = useRef<HTMLButtonElement>(null);

  useEffect(() => {
    const list = root.current;
    if (!open || !list) return;
    const life = new AbortController();
    const leave = ({ target }: Event): void => setOpen(target instanceof Node && list.contains(target));
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "Escape") return;
      // This Escape closes the list, and must not also clear the gaze.
      event.stopPropagation();
      opener.current?.focus();
      setOpen(false);
    }
    list.querySelector<HTMLElement>(".choices [tabindex='0']")?.focus();
    for (const type of ["pointerdown", "focusin"]) addEventListener(type, leave, { signal: life.signal });
    addEventListener("keydown", onKey, { signal: life.signal, capture: true });
    return () => {
      life.abort();
      hover(null);
    };
  }, [open, hover]);

  function chosen(): void {
    opener.current?.focus();
    setOpen(false);
  }

  return (
    <div className="look" ref={root}>
      <button
        type="button"
        className="look-opener"
        ref={opener}
        aria-expanded={open}
        onClick={() => setOpen(!open)}
      >
        <List size={16} />
        <span>{words("lookList")}</span>
      </button>
      {open && <Choices chosen={chosen} hover={hover} />}
    </div>
  );
}
