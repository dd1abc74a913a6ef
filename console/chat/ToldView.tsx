import { ChevronDown } from "lucide-react";
import { useState } from "react";
import { useClient, useSession } from "../context.ts";

function Rounds({ turnId }: { turnId: string }) {
  const { words } = useClient();
  const rounds = useSession((view) => view.told).filter((round) => round.turnId === turnId);
  return rounds.map(({ seq, round, told, images }) => (
    <section key={seq}>
      {round > 0 && <h3>{words("toldRound", { number: round + 1 })}</h3>}
      <dl>
        {told.map(({ part, text }, index) => (
          <div key={index}>
            <dt>{words.template(`told.${part}`) ?? part}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      {images.map((image) => (
        <img key={image} src={image} alt={words("toldPicture")} />
      ))}
    </section>
  ));
}

/** Exactly what the brain was told for a turn, if it was told anything. */
export function ToldView({ turnId }: { turnId: string }) {
  const { words } = useClient();
  const known = useSession((view) => view.told.some((round) => round.turnId === turnId));
  const [open, setOpen] = useState(false);
  if (!known) return null;
  return (
    <div className="told" aria-live="off">
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        {words("told")}
        <ChevronDown size={13} className="run-chevron" />
      </button>
      {open && <Rounds turnId={turnId} />}
    </div>
  );
}
