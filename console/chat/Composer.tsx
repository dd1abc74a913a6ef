import { ArrowUp, Mic, MicOff, TriangleAlert, X } from "lucide-react";
import { useState } from "react";
import { useClient, useOnline, useStore } from "../context.ts";
import { ListeningBar } from "./ListeningBar.tsx";

export const TEXT_BOX_ID = "message";

/** How tall each bar of the meter gets at full level. */
const METER_SHAPE = [0.45, 0.8, 1, 0.7, 0.4];

function Meter() {
  const level = useStore(useClient().microphone.level, (value) => value);
  return (
    <span className="meter" aria-hidden="true">
      {METER_SHAPE.map((share) => (
        <i key={share} className="meter-bar" style={{ height: 4 + 20 * share * level }} />
      ))}
    </span>
  );
}

function Problem() {
  const { words, problem } = useClient();
  const text = useStore(problem, (value) => value);
  if (!text) return null;
  return (
    <div className="problem" role="alert">
      <TriangleAlert size={16} />
      <p>{text}</p>
      <button
        type="button"
        className="icon-button"
        aria-label={words("dismiss")}
        onClick={() => problem.set(undefined)}
      >
        <X size={16} />
      </button>
    </div>
  );
}

export function Composer({ onSent }: { onSent(): void }) {
  const { words, send, link, microphone } = useClient();
  const online = useOnline();
  const phase = useStore(microphone.phase, (value) => value);
  const maxLength = useStore(link, ({ maxTextLength }) => maxTextLength);
  const [text, setText] = useState("");
  const listening = phase === "on";
  const ready = online && text.trim() !== "";

  return (
    <>
      <Problem />
      <ListeningBar />
      <form
        className="composer"
        onSubmit={(event) => {
          event.preventDefault();
          if (!ready || !send({ type: "tell", text })) return;
          setText("");
          onSent();
        }}
      >
        <button
          type="button"
          className="microphone"
          aria-label={words("microphone")}
          title={words("microphoneHint")}
          aria-keyshortcuts="Alt+M"
          aria-pressed={listening}
          data-phase={phase}
          disabled={!online}
          onClick={microphone.toggle}
        >
          {phase === "off" ? <MicOff size={20} /> : <Mic size={20} />}
          {listening && <Meter />}
        </button>
        <div className="field">
          <input
            id={TEXT_BOX_ID}
            aria-label={words("textBox")}
            placeholder={words(listening ? "textPlaceholderListening" : "textPlaceholder")}
            autoComplete="off"
            enterKeyHint="send"
            maxLength={maxLength}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <button type="submit" className="send" aria-label={words("send")} aria-disabled={!ready}>
            <ArrowUp size={18} strokeWidth={2.5} />
          </button>
        </div>
      </form>
    </>
  );
}
