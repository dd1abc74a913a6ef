import "../styles/phone.css";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { assemble } from "../../src/bodies/kit/assemble.ts";
import { decode, encode } from "../../src/bodies/kit/link/codec.ts";
import { type DeviceOptions, startDevice } from "../../src/bodies/kit/link/device.ts";
import { LINK, type SessionMessage } from "../../src/bodies/kit/link/protocol.ts";
import { createRealClock } from "../../src/core/clock.ts";
import { DEFAULT_LIMITS } from "../../src/world/limits.ts";
import { openSocket } from "../socket.ts";
import { createWords } from "../words.ts";
import { jpegOf } from "./camera.ts";
import { FaceView } from "./FaceView.tsx";
import { createFace, type Face } from "./face.ts";
import { fetchLanguage, ownLanguage } from "./language.ts";

const words = createWords((await fetchLanguage(ownLanguage())).console);
const [token = ""] = location.hash.slice(1).split(".");

const dial: DeviceOptions["dial"] = (on) => {
  const socket = openSocket(LINK.path);
  socket.onopen = on.opened;
  socket.onmessage = ({ data }) => on.message(decode(new Uint8Array(data)) as SessionMessage);
  socket.onclose = () => on.closed("");
  return {
    send: (message) => void (socket.readyState === socket.OPEN && socket.send(encode(message))),
    close() {
      // On a dead network, a browser waits for minutes before it reports the close.
      const wasOpen = socket.onclose !== null;
      [socket.onclose, socket.onmessage] = [null, null];
      socket.close();
      if (wasOpen) on.closed("");
    },
  };
};

function lend(): Face {
  const clock = createRealClock();
  const face = createFace(clock, words);
  const device = startDevice({
    clock,
    token,
    dial,
    jpegOf,
    body: (atlas, phrases) =>
      assemble(
        face.driver,
        { places: {}, positions: {} },
        { clock, phrases, limits: DEFAULT_LIMITS, world: () => atlas },
      ),
    onLink(status, reason) {
      face.change({ status: status === "live" ? "listening" : "lost" });
      if (status !== "refused") return;
      void device.then(({ close }) => close()).then(() => face.change({ problem: reason }));
    },
  });
  return face;
}

function Phone() {
  const [face, setFace] = useState<Face>();
  if (face) return <FaceView face={face} words={words} />;
  return (
    <main className="welcome">
      <img src="icon.svg" alt="" width={72} height={72} />
      <h1>{words("title")}</h1>
      <p>{words(token ? "phone.invitation" : "phone.noToken")}</p>
      {token && (
        <button type="button" onClick={() => setFace(lend())}>
          {words("phone.start")}
        </button>
      )}
    </main>
  );
}

document.documentElement.lang = words("language");
createRoot(document.getElementById("root") ?? document.body).render(<Phone />);
