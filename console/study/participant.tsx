import type { TakePart } from "../../src/research/study/actions.ts";
import type { ParticipantView } from "../../src/research/study/protocol.ts";
import { Steady } from "../Steady.tsx";
import type { Words } from "../words.ts";
import { Line, Log, Problem, type Send, showPage, useFeed, useSend, useWords } from "./page.tsx";
import { Questions } from "./Questions.tsx";

type Props<Kind> = { view: ParticipantView & { kind: Kind }; send: Send<TakePart> };

/** A file's lines are wrapped for its editor, so only an empty one starts a paragraph. */
const Prose = ({ text }: { text: string }) => (
  <p className="prose">{text.trim().replace(/(?<!\n)\n(?![\n-])/g, " ")}</p>
);

function Consent({ view, send }: Props<"consent">) {
  const words = useWords();
  const { at } = view;
  const date = new Date(view.keepUntil).toLocaleDateString(words("language"), {
    dateStyle: "long",
    timeZone: "UTC",
  });
  return (
    <form
      className="column"
      onSubmit={(event) => {
        event.preventDefault();
        const ticked = new FormData(event.currentTarget);
        void send({ type: "consent", at, audio: ticked.has("audio"), video: ticked.has("video") });
      }}
    >
      <Prose text={view.text} />
      <p>{words("study.keptUntil", { date, id: at.participant })}</p>
      {(["agree", "audio", "video"] as const)
        .filter((name) => name === "agree" || view[name])
        .map((name) => (
          <label key={name} className="choice">
            <input type="checkbox" name={name} required={name === "agree"} />
            {words(`study.consent.${name}`)}
          </label>
        ))}
      <div className="actions">
        <button type="submit" className="action" data-main>
          {words("study.continue")}
        </button>
        <button type="button" className="action" onClick={() => send({ type: "decline", at })}>
          {words("study.decline")}
        </button>
      </div>
    </form>
  );
}

function Talk({ view: { at, probe }, send }: Props<"trial">) {
  const words = useWords();
  const { view: screen } = useFeed<{ chat: { who: string; text: string }[] }>("/screen/socket");
  const lines = (screen?.chat ?? []).map((line, index) => ({ ...line, key: `${index}` }));
  return (
    <>
      <div role="status">
        {probe && <p className="notice">{words(`study.probe.${probe.by}`, { text: probe.text })}</p>}
      </div>
      <Log lines={lines} label={words("study.conversation")} />
      <Line
        label={words("study.type")}
        button={words("study.send")}
        onSend={(text) => send({ type: "say", at, text })}
      />
    </>
  );
}

function headingOf(view: ParticipantView, words: Words): string {
  if (view.kind === "consent") return view.title;
  if (view.kind === "questionnaire") return view.title ?? words("study.questions");
  if (view.kind === "trial") return words("study.round", { number: view.number, of: view.of });
  return words(`study.${view.kind}`);
}

/** It brings a keyboard or a screen reader to the top of each new page. */
const focus = (heading: HTMLElement | null): void => heading?.focus();

function keyOf(view: ParticipantView): string {
  const { study, participant, trial } = view.at;
  const part = view.kind === "questionnaire" ? [view.questionnaire, view.trial] : [trial];
  return [study, participant, view.kind, ...part].join(" ");
}

function Participant() {
  const words = useWords();
  const { view, isOnline } = useFeed<ParticipantView>("/participant/socket");
  const page = view ? keyOf(view) : "";
  const [send, problem] = useSend<TakePart>("/participant", page);
  if (!view) return null;
  return (
    <Steady showing={page}>
      <main className="narrow sheet" key={page}>
        <h1 ref={focus} tabIndex={-1}>
          {headingOf(view, words)}
        </h1>
        {view.at.participant && <p className="hint">{words("study.youAre", { id: view.at.participant })}</p>}
        {view.kind === "consent" && <Consent view={view} send={send} />}
        {view.kind === "questionnaire" && <Questions view={view} page={page} send={send} />}
        {view.kind === "trial" && view.instructions && <Prose text={view.instructions} />}
        {view.kind === "trial" && view.isRunning && <Talk view={view} send={send} />}
        {(view.kind === "trial" ? !view.isRunning : view.kind === "waiting") && (
          <p className="hint">{words("study.wait")}</p>
        )}
        {view.kind === "done" && <p>{words("study.thanks")}</p>}
        <Problem text={isOnline ? problem : words("study.offline")} />
      </main>
    </Steady>
  );
}

await showPage("study.title", <Participant />);
