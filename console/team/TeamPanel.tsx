import { Projector } from "lucide-react";
import type { CSSProperties } from "react";
import { KEYS } from "../../src/contracts/boards.ts";
import { useClient, useSession } from "../context.ts";
import { Drawing } from "./Drawing.tsx";
import { KitchenView } from "./KitchenView.tsx";
import { Lanes } from "./Lanes.tsx";
import { TableView } from "./TableView.tsx";
import { Workbench } from "./Workbench.tsx";

function Board() {
  const { words, send } = useClient();
  const board = useSession((view) => view.board);
  const marks = useSession(({ overlay }) => overlay?.marks);
  if (!board) return null;
  return (
    <>
      <div className="board-frame">
        <div className="board" style={{ "--shape": board.widthM / board.depthM } as CSSProperties}>
          {board.kind === "table" ? <TableView board={board} /> : <KitchenView board={board} />}
          <svg className="drawing" viewBox={`0 0 ${board.widthM} ${board.depthM}`} aria-hidden="true">
            <Drawing marks={marks ?? []} widthM={board.widthM} />
          </svg>
        </div>
      </div>
      <div className="row board-hint">
        <p className="quiet">{words(`${board.kind}Hint`)}</p>
        {board.kind === "kitchen" && (
          <>
            {KEYS.map((key) => (
              <button
                key={key}
                type="button"
                className="button pad"
                onClick={() => send({ type: "play", move: { key } })}
              >
                {words(`key.${key}`)}
              </button>
            ))}
            <strong>{words("kitchenScore", { score: board.score })}</strong>
          </>
        )}
      </div>
    </>
  );
}

export function TeamPanel() {
  const { words } = useClient();
  const hasWorkbench = useSession(({ workbench }) => workbench !== undefined);
  return (
    <section className="team" aria-label={words("task")}>
      <a className="button team-projector" href="/overlay" target="_blank" rel="noreferrer">
        <Projector size={16} />
        {words("overlayOpen")}
      </a>
      {hasWorkbench ? (
        <div className="beside">
          <Workbench />
          <div>
            <Board />
          </div>
        </div>
      ) : (
        <Board />
      )}
      <Lanes />
    </section>
  );
}
