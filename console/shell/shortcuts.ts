import { useEffect } from "react";
import { TEXT_BOX_ID } from "../chat/Composer.tsx";
import { useClient } from "../context.ts";

/** The keys that work wherever the focus is, the text box included. */
export function useShortcuts(): void {
  const { send, look, microphone } = useClient();
  useEffect(() => {
    function actionFor(event: KeyboardEvent): (() => void) | undefined {
      if (event.ctrlKey || event.metaKey || event.isComposing) return undefined;
      if (event.altKey) {
        // On a Mac, Alt turns a letter into a symbol, and only the key's position is left to go by.
        const letter = /^[a-z]$/i.test(event.key) ? `Key${event.key.toUpperCase()}` : event.code;
        if (letter === "KeyH") return () => send({ type: "halt" });
        return letter === "KeyM" && !event.repeat ? microphone.toggle : undefined;
      }
      if (event.key === "Escape") return () => look(null);
      const typing = event.target instanceof HTMLInputElement || event.target instanceof HTMLTextAreaElement;
      return event.key === "/" && !typing ? () => document.getElementById(TEXT_BOX_ID)?.focus() : undefined;
    }

    function onKey(event: KeyboardEvent): void {
      const action = actionFor(event);
      if (!action) return;
      event.preventDefault();
      action();
    }

    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [send, look, microphone]);
}
