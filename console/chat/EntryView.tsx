import { Mic, OctagonX, RotateCcw, TriangleAlert } from "lucide-react";
import { memo } from "react";
import { useClient } from "../context.ts";
import type { Entry } from "../state/chat.ts";
import { capitalised } from "../words.ts";
import { RunCard } from "./RunCard.tsx";
import { Timing } from "./Timing.tsx";
import { ToldView } from "./ToldView.tsx";

/** `latest` marks the person's latest turn, whose timing is shown in full. */
export const EntryView = memo(function EntryView({ entry, latest }: { entry: Entry; latest: boolean }) {
  const { words } = useClient();
  switch (entry.kind) {
    case "person":
      return (
        <div className="turn" data-ignored={entry.ignored}>
          <p className="bubble person">
            <span className="unseen">{words("you")}: </span>
            {entry.turn.mode === "spoken" && <Mic size={13} role="img" aria-label={words("spoken")} />}
            {entry.turn.text || "…"}
          </p>
          {entry.ignored && <small className="quiet">{words("ignored")}</small>}
          <Timing via={entry.via} timing={entry.timing} open={latest} />
          <ToldView turnId={entry.turn.id} />
        </div>
      );
    case "robot":
      return (
        <div className="reply">
          <img src="/icon.svg" alt="" width={26} height={26} />
          <p className="bubble robot">
            <span className="unseen">{words("robot")}: </span>
            {entry.heard}
            {entry.unheard && (
              <span className="unheard">
                <small>{words("unheard")}</small> {entry.unheard}
              </span>
            )}
          </p>
        </div>
      );
    case "run":
      return <RunCard run={entry.run} />;
    case "halt":
      return (
        <p className="marker" data-halted={entry.halted}>
          {entry.halted ? <OctagonX size={14} /> : <RotateCcw size={14} />}
          {entry.halted ? capitalised(entry.reason) : words("resetEntry")}
        </p>
      );
    case "fault":
      return (
        <div className="fault">
          <TriangleAlert size={16} />
          <p>
            <strong>{words("faultEntry", { part: entry.part })}</strong>
            {entry.message}
          </p>
        </div>
      );
  }
});
