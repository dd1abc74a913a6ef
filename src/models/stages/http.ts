import { InputError } from "../../core/errors.ts";
import { encodeJpeg } from "../../io/image-file.ts";
import type { Question, StageLink } from "./stages.ts";

const ANSWER_TIMEOUT_MS = 30_000;
const MOST_MB = 32;

async function bodyOf({ picture, ...question }: Question): Promise<string> {
  const { width, height } = picture;
  const image = (await encodeJpeg(picture, Math.max(width, height))).toString("base64");
  const objects =
    "objects" in question
      ? question.objects.map(({ label, score, box }) => ({ label, score, box }))
      : undefined;
  return JSON.stringify({ ...question, objects, width, height, image });
}

async function textOf({ body }: Response): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MOST_MB * 1e6) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** A stage on another machine: one POST of JSON for each question. */
export function linkToServer(address: string, setting: string): StageLink {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new InputError(
      `${setting} is not an HTTP address. Give one such as http://localhost:8000/detect, or a file.`,
    );
  }
  // A password or a key in the query stays out of every message.
  const where = url.origin + url.pathname;
  const user = unescape(`${url.username}:${url.password}`);
  const headers = {
    "content-type": "application/json",
    ...(user !== ":" && { authorization: `Basic ${btoa(user)}` }),
  };

  return {
    where,
    async ask(question, abort) {
      const failure = (what: string): Error =>
        new InputError(`The ${question.stage} at ${where} ${what}. Check its server, and ${setting}.`);
      const signal = AbortSignal.any([abort, AbortSignal.timeout(ANSWER_TIMEOUT_MS)]);
      const lost = (): never => {
        abort.throwIfAborted();
        throw failure(
          signal.aborted ? `gave no answer in ${ANSWER_TIMEOUT_MS / 1000} s` : "cannot be reached",
        );
      };
      const body = await bodyOf(question);
      // Pictures go only where the user has said.
      const response = await fetch(where + url.search, {
        method: "POST",
        headers,
        body,
        signal,
        redirect: "manual",
      }).catch(lost);
      const text = await textOf(response).catch(lost);
      if (!response.ok) throw failure(`answered ${response.status}`);
      if (text === undefined) throw failure(`answered with more than ${MOST_MB} MB`);
      return Promise.try(() => JSON.parse(text)).catch(() => {
        throw failure("did not answer in JSON");
      });
    },
  };
}
