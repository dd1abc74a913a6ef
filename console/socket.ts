import type { Audio } from "../src/contracts/audio.ts";
import type { PageMessage, ServerMessage } from "../src/server/protocol.ts";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 2000;

export interface SocketHandlers {
  message(message: ServerMessage): void;
  audio(audio: Audio): void;
  lost(): void;
}

/** Returns whether it was sent. Nothing is queued: a command that arrived late could surprise someone. */
export type Send = (message: PageMessage | Float32Array<ArrayBuffer>) => boolean;

export function openSocket(path: string): WebSocket {
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${path}`);
  socket.binaryType = "arraybuffer";
  return socket;
}

/** Connects to the page's own server, and again whenever the connection is lost. */
export function connect(handlers: SocketHandlers): Send {
  let retryMs = FIRST_RETRY_MS;
  let socket = open();

  function open(): WebSocket {
    const opened = openSocket("/socket");
    opened.onmessage = ({ data }: MessageEvent<string | ArrayBuffer>) => {
      retryMs = FIRST_RETRY_MS;
      if (typeof data === "string") return handlers.message(JSON.parse(data));
      const frame = new Float32Array(data);
      handlers.audio({ rate: frame[0] ?? 0, samples: frame.subarray(1) });
    };
    opened.onclose = () => {
      handlers.lost();
      setTimeout(() => {
        socket = open();
      }, retryMs);
      retryMs = Math.min(2 * retryMs, LAST_RETRY_MS);
    };
    return opened;
  }

  return (message) => {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(message instanceof Float32Array ? message : JSON.stringify(message));
    return true;
  };
}
