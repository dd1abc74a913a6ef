import { DRAWING } from "../../../contracts/drawing.ts";
import type { VisionLanguageModel } from "../../../contracts/vision.ts";
import { decodeJpeg } from "../../../io/image-file.ts";

const QUESTION = { text: "What does this sketch show?", opening: "It is a drawing of", mostTokens: 8 };

/** What a drawing, a JPEG data URL, seems to show: in English and with its article, as "a house". */
export async function guessDrawing(
  url: string,
  loadModel: () => Promise<VisionLanguageModel | undefined>,
  signal: AbortSignal,
): Promise<string | undefined> {
  const jpeg = Buffer.from(url.slice(url.indexOf(",") + 1), "base64");
  const picture = await decodeJpeg(jpeg, DRAWING.side).catch(() => undefined);
  const written = picture && (await (await loadModel())?.write(picture, QUESTION, signal));
  // It goes on to say where the thing is, and what it has.
  return written?.text.split(/[.,]| (?:with|on|in|that|which|and|is|against) /)[0]?.trim() || undefined;
}
