import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { Clock } from "../../src/core/clock.ts";
import { messageOf } from "../../src/core/errors.ts";
import { decodeWav } from "../../src/io/wav.ts";
import { scoredWords } from "../word-errors.ts";
import type { Reading } from "./microphone.ts";
import { lastWords, sentence } from "./replies.ts";
import { toPcm } from "./sound.ts";
import { voiceOf } from "./speaker.ts";

export const DELAYS = { recogniserMs: 150, firstTokenMs: 200, tokenMs: 20, firstAudioMs: 100 };
/** What any runtime must wait for, if it asks at the very end of speech and speaks the first token. */
export const MODELS_MS = DELAYS.recogniserMs + DELAYS.firstTokenMs + DELAYS.firstAudioMs;
const WORD_MS = 200;

export interface Reply {
  id: number;
  atMs: number;
  asked: string;
  /** As far as it has been sent. */
  text: string;
  wholeMs: number;
}

export interface Requests {
  readings: { atMs: number; parts: Reading[] }[];
  replies: Reply[];
  speeches: { atMs: number; reply: number }[];
  /** Any of these makes the run worthless. */
  faults: string[];
}

export interface ServerOptions {
  clock: Clock;
  read(pcm: Int16Array): Reading[];
  /** How many sentences a reply has now. */
  sentences(): number;
  signal: AbortSignal;
}

/** OpenAI's recogniser, language model and voice, each with a fixed delay from the arrival of a request. */
export async function startModelServer({ clock, read, sentences, signal }: ServerOptions) {
  const requests: Requests = { readings: [], replies: [], speeches: [], faults: [] };
  const until = (ms: number): Promise<void> => clock.sleep(ms - clock.now());
  let sentenceCount = 0;

  type Route = (
    body: Buffer,
    atMs: number,
    response: ServerResponse,
    request: IncomingMessage,
  ) => Promise<void>;
  const routes: Record<string, Route> = {
    async "/v1/audio/transcriptions"(body, atMs, response, { headers }) {
      const sent = new Response(new Uint8Array(body), {
        headers: { "content-type": `${headers["content-type"]}` },
      });
      const form = await sent.formData();
      const parts = read(
        toPcm(decodeWav(Buffer.from(await (form.get("file") as File).arrayBuffer())).samples),
      );
      requests.readings.push({ atMs, parts });
      const text = parts.map((part) => part.text).join(" ");
      const segments = parts.map(({ text, confidence }) => ({ text, avg_logprob: Math.log(confidence) }));
      await until(atMs + DELAYS.recogniserMs);
      response.setHeader("content-type", "application/json");
      response.end(
        JSON.stringify({ text, ...(form.get("response_format") === "verbose_json" && { segments }) }),
      );
    },

    async "/v1/chat/completions"(body, atMs, response) {
      const { messages, model } = JSON.parse(body.toString());
      const tokens = Array.from({ length: sentences() }, () => sentence(sentenceCount++)).flat();
      const wholeMs = WORD_MS * scoredWords(tokens.join("")).length;
      const reply = { id: requests.replies.length + 1, atMs, asked: lastWords(messages), text: "", wholeMs };
      requests.replies.push(reply);
      const send = (delta: object, finish_reason: string | null = null): void => {
        const choices = [{ index: 0, delta, finish_reason }];
        const chunk = { id: `chat-${reply.id}`, object: "chat.completion.chunk", created: 0, model, choices };
        response.write(`data: ${JSON.stringify(chunk)}\n\n`);
      };
      response.setHeader("content-type", "text/event-stream");
      for (const [index, token] of tokens.entries()) {
        await until(atMs + DELAYS.firstTokenMs + index * DELAYS.tokenMs);
        if (response.destroyed) return;
        reply.text += token;
        send(index === 0 ? { role: "assistant", content: token.trim() } : { content: token });
      }
      send({}, "stop");
      response.end("data: [DONE]\n\n");
    },

    // All of it comes at once, so that a client which reads to the end before it plays loses nothing.
    async "/v1/audio/speech"(body, atMs, response) {
      const words = scoredWords(JSON.parse(body.toString()).input);
      const holds = ({ text }: Reply): boolean =>
        ` ${scoredWords(text).join(" ")} `.includes(` ${words.join(" ")} `);
      const reply = requests.replies.findLast(holds)?.id ?? 0;
      if (words.length > 0) requests.speeches.push({ atMs, reply });
      const pcm = voiceOf(reply, WORD_MS * words.length);
      await until(atMs + DELAYS.firstAudioMs);
      response.setHeader("content-type", "audio/pcm").end(Buffer.from(pcm.buffer));
    },
  };

  const server = createServer({ keepAliveTimeout: 60_000 }, async (request, response) => {
    const route = routes[request.url ?? ""];
    const body = await buffer(request).catch(() => undefined);
    if (!route || !body) return void response.writeHead(404).end();
    await route(body, clock.now(), response, request).catch((error) => {
      requests.faults.push(`${request.url}: ${messageOf(error)}`);
      response.destroy();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  signal.addEventListener("abort", () => server.close().closeAllConnections(), { once: true });
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, requests };
}
