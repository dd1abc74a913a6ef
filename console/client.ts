import type { About, ServerMessage } from "../src/server/protocol.ts";
import { createMicrophone, type Microphone } from "./audio/microphone.ts";
import { createSpeaker } from "./audio/speaker.ts";
import { connect, type Send } from "./socket.ts";
import { EMPTY_VIEW, fold, type SessionView } from "./state/fold.ts";
import { createStore, type Store } from "./state/store.ts";
import type { Words } from "./words.ts";

export interface Link {
  phase: "connecting" | "open" | "lost";
  about?: About;
  maxTextLength?: number;
}

/** The page's one connection to a session, which every view shares. */
export interface Client {
  words: Words;
  session: Store<SessionView>;
  link: Store<Link>;
  /** The latest thing that went wrong on this page, in words for the person. */
  problem: Store<string | undefined>;
  microphone: Microphone;
  send: Send;
  look(target: string | null): void;
}

export function startClient(words: Words): Client {
  const session = createStore(EMPTY_VIEW);
  const link = createStore<Link>({ phase: "connecting" });
  const problem = createStore<string | undefined>(undefined);
  const speaker = createSpeaker();
  /** A gaze that has been sent and has not come back yet. */
  let pendingGaze: string | null | undefined;

  const send = connect({
    message: receive,
    audio: speaker.play,
    lost() {
      link.set({ ...link.get(), phase: "lost" });
      pendingGaze = undefined;
      speaker.flush();
      microphone.close("disconnected");
    },
  });
  const microphone = createMicrophone({
    send,
    context: speaker.wake,
    report: (kind) => problem.set(kind && words(`microphone.${kind}`)),
  });

  function receive(message: ServerMessage): void {
    switch (message.type) {
      case "welcome":
        session.set(message.events.reduce(fold, EMPTY_VIEW));
        link.set({ phase: "open", about: message.about, maxTextLength: message.maxTextLength });
        if (speaker.awake) send({ type: "speaker" });
        break;
      case "event":
        if (message.event.topic === "gaze.rested") pendingGaze = undefined;
        session.set(fold(session.get(), message.event));
        break;
      case "flush":
        speaker.flush();
        break;
      case "microphoneTaken":
        microphone.close("taken");
        break;
      case "rejected":
        problem.set(words("rejected", { reason: message.reason }));
        break;
    }
  }

  // Browsers allow sound only after a click or a key. The page that was last used is the one that speaks.
  const claimVoice = (): void => {
    if (navigator.userActivation?.hasBeenActive === false) return;
    speaker.wake();
    send({ type: "speaker" });
  };
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, claimVoice, { capture: true });

  return {
    words,
    session,
    link,
    problem,
    microphone,
    send,
    look(target) {
      const current = pendingGaze === undefined ? session.get().gaze : pendingGaze;
      if (target !== current && send({ type: "gaze", target })) pendingGaze = target;
    },
  };
}
