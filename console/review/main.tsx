import "@fontsource-variable/inter/wght.css";
import "../styles/base.css";
import "../styles/controls.css";
import "../styles/review.css";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { messageOf } from "../../src/core/errors.ts";
import type { RecordingView, ReviewIndex, TableView } from "../../src/research/recording/review-protocol.ts";
import { createWords } from "../words.ts";
import { ask, isErased, isUnknown } from "./api.ts";
import { Replay } from "./Replay.tsx";
import { forgetUnsaved, hasUnsaved } from "./sheets.ts";
import { Texts } from "./Texts.tsx";
import { useCoding } from "./use-coding.ts";

const { phrases, scheme, sources } = await ask<ReviewIndex>("index");
const words = createWords(phrases);
document.documentElement.lang = words("language");
document.title = `Rapport: ${words("title")}`;

const LOOK_MS = 2000;
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());

function Source({ source }: { source: string }) {
  const [view, setView] = useState<RecordingView | TableView | string>();
  const coding = useCoding(source, scheme);
  useEffect(() => {
    function refuse(error: unknown): void {
      if (isErased(error)) forgetUnsaved(source);
      setView(isErased(error) ? words("erased") : isUnknown(error) ? words("unknown") : messageOf(error));
    }
    ask<RecordingView | TableView>(`${source}/view`).then(setView, refuse);
    // Somebody may withdraw while their recording is on show.
    const timer = setInterval(
      () => ask(`${source}/there`).catch((error) => isErased(error) && refuse(error)),
      LOOK_MS,
    );
    return () => clearInterval(timer);
  }, [source]);
  if (view === undefined) return <p role="status">{words("loading")}</p>;
  if (typeof view === "string") return <p role="alert">{view}</p>;
  return view.kind === "table" ? (
    <Texts {...{ words, coding, view }} />
  ) : (
    <Replay {...{ words, coding, view, source }} />
  );
}

function Page() {
  const [source, setSource] = useState(
    location.hash.slice(1).replace(/\W/g, "") || (sources[0]?.id ?? "none"),
  );
  useEffect(() => history.replaceState(null, "", `#${source}`), [source]);
  return (
    <main className="review">
      <header className="row">
        <h1>{words("title")}</h1>
        <select
          aria-label={words("source")}
          value={source}
          onChange={({ target }) => setSource(target.value)}
        >
          {!sources.some(({ id }) => id === source) && <option value={source}>{words("choose")}</option>}
          {sources.map(({ id, name }) => (
            <option key={id} value={id}>
              {id !== source && hasUnsaved(id) ? words("unsaved", { name }) : name}
            </option>
          ))}
        </select>
      </header>
      <Source key={source} source={source} />
    </main>
  );
}

createRoot(document.getElementById("root") ?? document.body).render(<Page />);
