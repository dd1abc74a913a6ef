import { openParcel, type ViewNote } from "../../src/server/sight-protocol.ts";
import { openSocket } from "../socket.ts";

const RETRY_MS = 1000;
/** Drawing is paced, to leave the cores to inference. */
const GAP_MS = 100;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Receives a camera's pictures until the signal aborts. A hidden page asks for none. */
export function watchCamera(
  camera: string,
  show: (note: ViewNote, picture: ImageBitmap | undefined) => void,
  signal: AbortSignal,
): void {
  if (signal.aborted) return;
  const socket = openSocket(`/view?${new URLSearchParams({ camera })}`);
  const close = (): void => socket.close();
  signal.addEventListener("abort", close);
  socket.onmessage = async ({ data }: MessageEvent<ArrayBuffer>) => {
    const rested = pause(GAP_MS);
    const { note, jpeg } = openParcel(new Uint8Array(data));
    const picture = jpeg.length > 0 ? await createImageBitmap(new Blob([jpeg])) : undefined;
    if (!signal.aborted) show(note as ViewNote, picture);
    picture?.close();
    await rested;
    requestAnimationFrame(() => socket.readyState === WebSocket.OPEN && socket.send("next"));
  };
  socket.onclose = () => {
    signal.removeEventListener("abort", close);
    setTimeout(() => watchCamera(camera, show, signal), RETRY_MS);
  };
}
