import { Check, LoaderCircle, Settings2, TriangleAlert, X } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { useClient, useOnline, useSession, useStore } from "../context.ts";
import {
  BrainSection,
  ListeningSection,
  PrivacySection,
  TeamSection,
  ToolsSection,
  VoiceSection,
} from "./sections.tsx";

const SECTIONS = {
  brain: BrainSection,
  voice: VoiceSection,
  listening: ListeningSection,
  team: TeamSection,
  tools: ToolsSection,
  privacy: PrivacySection,
};
const ICONS = { busy: LoaderCircle, done: Check, failed: TriangleAlert };
const PANEL_ID = "settings";

function Outcome() {
  const { words, settings } = useClient();
  const state = useStore(settings.state, (value) => value);
  const Icon = state && ICONS[state.tone];
  return (
    <p className="outcome" role="status" data-tone={state?.tone}>
      {Icon && <Icon size={14} />}
      {state ? (state.reason ?? words(`settings.${state.tone}`)) : words("settings.note")}
    </p>
  );
}

/** It is no modal dialog, so that Halt and the chat stay within reach. */
function Panel({ onClose }: { onClose(): void }) {
  const { words, devices } = useClient();
  const view = useSession(({ settings }) => settings);
  const hasTask = useSession(({ taskExamples }) => taskExamples !== undefined);
  const online = useOnline();
  const [section, setSection] = useState<keyof typeof SECTIONS>("brain");
  const panel = useRef<HTMLElement>(null);
  const Section = SECTIONS[section];
  useEffect(() => {
    panel.current?.focus();
    devices.refresh();
  }, [devices]);

  return (
    <aside
      id={PANEL_ID}
      className="settings"
      aria-label={words("settings")}
      ref={panel}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      <div className="settings-head">
        <h2>{words("settings")}</h2>
        <button type="button" className="icon-button" aria-label={words("settingsClose")} onClick={onClose}>
          <X size={18} />
        </button>
      </div>
      <div className="row">
        {(Object.keys(SECTIONS) as (keyof typeof SECTIONS)[])
          .filter((name) => hasTask || name !== "team")
          .map((name) => (
            <button
              key={name}
              type="button"
              className="button"
              aria-pressed={name === section}
              onClick={() => setSection(name)}
            >
              {words(`section.${name}`)}
            </button>
          ))}
      </div>
      <fieldset disabled={!online} aria-label={words(`section.${section}`)}>
        {view && <Section view={view} />}
      </fieldset>
      <Outcome />
    </aside>
  );
}

export function Settings() {
  const { words } = useClient();
  const exists = useSession(({ settings }) => settings !== undefined);
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  if (!exists) return null;
  function close(): void {
    button.current?.focus();
    setOpen(false);
  }
  return (
    <>
      <button
        type="button"
        className="icon-button"
        ref={button}
        title={words("settings")}
        aria-label={words("settings")}
        aria-expanded={isOpen}
        aria-controls={PANEL_ID}
        onClick={() => setOpen(!isOpen)}
      >
        <Settings2 size={19} />
      </button>
      {isOpen && <Panel onClose={close} />}
    </>
  );
}
