import { useEffect, useState } from "react";
import type { Intervention } from "../../src/contracts/desk.ts";
import type { DeskView, Holding } from "../../src/server/desk-protocol.ts";
import { Steady } from "../Steady.tsx";
import { HeldReply, HeldTurn } from "./Held.tsx";
import { Line, Log, Problem, type Send, showPage, useFeed, useSend, useWords } from "./page.tsx";
import { ToolForm } from "./ToolForm.tsx";

const KEYS = [..."1234567890"];
const INJECTED = ["event", "note", "words", "touch", "gaze"] as const;

/** They go with Alt, so that they work while something is being typed and never by accident. */
function useHotkeys(view: DeskView | undefined, send: Send<Intervention>): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      if (!event.altKey || event.ctrlKey || event.repeat) return;
      const line = view?.lines[KEYS.findIndex((key) => event.code === `Digit${key}`)];
      // The key presses the button, so it sends what the page shows, edits included.
      const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="Alt+${event.code.slice(3)}"]`);
      if (!line && !button) return;
      event.preventDefault();
      if (line) void send({ type: "say", text: line });
      else button?.click();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}

function Controls({ view, send }: { view: DeskView; send: Send<Intervention> }) {
  const words = useWords();
  const [kind, setKind] = useState<(typeof INJECTED)[number]>("event");
  return (
    <div className="column">
      <section className="sheet">
        <h2>{words("desk.control")}</h2>
        <div className="actions">
          <Steady showing={view.wizard}>
            <button
              type="button"
              className="action"
              data-main
              onClick={() => send({ type: "mode", mode: "wizard", on: !view.wizard })}
            >
              {words(view.wizard ? "desk.handBack" : "desk.takeOver")}
            </button>
          </Steady>
          {(["interrupt", "cancel"] as const).map((type) => (
            <button key={type} type="button" className="action" onClick={() => send({ type })}>
              {words(`desk.${type}`)}
            </button>
          ))}
        </div>
        {(["replies", "transcripts"] as const).map((mode) => (
          <label key={mode} className="choice">
            <input
              type="checkbox"
              checked={view[mode]}
              onChange={({ target }) => send({ type: "mode", mode, on: target.checked })}
            />
            {words(`desk.${mode}`)}
          </label>
        ))}
      </section>
      <section className="sheet">
        <h2>{words("desk.lines")}</h2>
        {view.lines.length === 0 && <p className="hint">{words("desk.noLines")}</p>}
        {view.lines.map((text, index) => (
          <button
            key={index}
            type="button"
            className="action canned"
            onClick={() => send({ type: "say", text })}
          >
            {text}
            {KEYS[index] && <kbd>Alt {KEYS[index]}</kbd>}
          </button>
        ))}
      </section>
      <section className="sheet">
        <h2>{words("desk.act")}</h2>
        <ToolForm tools={view.tools} send={send} />
        <datalist id="things">
          {view.things.map((id) => (
            <option key={id} value={id} />
          ))}
        </datalist>
      </section>
      <section className="sheet">
        <h2>{words("desk.inject")}</h2>
        <Line
          label={words(`desk.injected.${kind}`)}
          button={words("desk.inject")}
          onSend={(text) => send({ type: "inject", kind, text })}
        >
          <select
            aria-label={words("desk.kind")}
            value={kind}
            onChange={({ target }) => setKind(target.value as typeof kind)}
          >
            {INJECTED.map((one) => (
              <option key={one} value={one}>
                {words(`desk.kind.${one}`)}
              </option>
            ))}
          </select>
        </Line>
      </section>
    </div>
  );
}

function Waiting({ view, send }: { view: DeskView; send: Send<Intervention> }) {
  const keyOf = (kind: Holding, id: string): string => `${view.session} ${id} ${view.versions[kind][id]}`;
  const sendFor =
    (kind: Holding, id: string): Send<Intervention> =>
    (act) =>
      send(act, { version: `${view.versions[kind][id]}` });
  return (
    <Steady showing={JSON.stringify(view.versions)}>
      {view.heldReplies.map((item) => (
        <HeldReply key={keyOf("heldReplies", item.id)} item={item} send={sendFor("heldReplies", item.id)} />
      ))}
      {view.heldTurns.map((item) => (
        <HeldTurn key={keyOf("heldTurns", item.id)} item={item} send={sendFor("heldTurns", item.id)} />
      ))}
    </Steady>
  );
}

function Desk() {
  const words = useWords();
  const { view, isOnline } = useFeed<DeskView>("/desk/socket");
  const [post, problem] = useSend<Intervention>("/desk");
  const send: Send<Intervention> = (act, query) => post(act, { ...query, session: view?.session ?? "" });
  const [dismissHelp] = useSend<{ type: "dismissHelp" }>("/desk/dismiss-help");
  useHotkeys(view, send);
  const status = !isOnline ? "lost" : view?.halted ? "halted" : view?.status;
  return (
    <>
      <header className="top">
        <img src="/icon.svg" alt="" width={30} height={30} />
        <h1>{words("desk.title")}</h1>
        <p role="status">
          <span className="tag">{words(`status.${status}`)}</span>
          {view?.wizard && (
            <span className="tag" data-warn>
              {words("desk.inControl")}
            </span>
          )}
        </p>
        {view?.halted && (
          <button type="button" className="action" onClick={() => send({ type: "reset" })}>
            {words("reset")}
          </button>
        )}
        <button
          type="button"
          className="action"
          data-halt
          aria-keyshortcuts="Alt+H"
          onClick={() => send({ type: "halt" })}
        >
          {words("halt")}
        </button>
      </header>
      <main className="wide">
        {view?.help && (
          <p className="problem" role="alert">
            <strong>{words("helpTitle")}</strong> {view.help.reason}{" "}
            <button type="button" className="action" onClick={() => dismissHelp({ type: "dismissHelp" })}>
              {words("dismiss")}
            </button>
          </p>
        )}
        <Problem text={problem} />
        {view && (
          <div className="columns">
            <section className="sheet talk">
              <h2>{words("study.conversation")}</h2>
              <Log lines={view.log} label={words("study.conversation")} />
              <Waiting view={view} send={send} />
              {(view.replies || view.transcripts) && <p className="hint">{words("desk.keys")}</p>}
              <Line
                label={words("desk.speak")}
                button={words("desk.say")}
                onSend={(text) => send({ type: "say", text })}
              />
            </section>
            <Controls view={view} send={send} />
          </div>
        )}
      </main>
    </>
  );
}

await showPage("desk.title", <Desk />);
