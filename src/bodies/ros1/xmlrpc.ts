import { once } from "node:events";
import { createServer, type IncomingMessage, request, type Server } from "node:http";
import type { Writable } from "node:stream";
import Deserializer from "homematic-xmlrpc/lib/deserializer.js";
import { serializeMethodCall, serializeMethodResponse } from "homematic-xmlrpc/lib/serializer.js";
import { patience } from "../ros/waiting.ts";

/* ROS's calls over XML-RPC. The library's own client and server limit no size, and hide their sockets. */

/** As much as ROS uses. */
export type Value = number | string | Value[];

const MOST_BYTES = 8e6;
const ANSWER_MS = 3000;
const SUCCESS = 1;

const headersFor = (body: string) => ({
  "Content-Type": "text/xml",
  "Content-Length": Buffer.byteLength(body),
});

/** Gives a call's name and then its values, or the list that is an answer, and nothing for what is neither. */
async function read(stream: IncomingMessage, kind: "Call" | "Response"): Promise<Value[]> {
  let text = "";
  for await (const piece of stream.setEncoding("utf8")) {
    text += piece;
    if (text.length > MOST_BYTES) throw new Error("it sent too much");
  }
  // The parser throws at some faults. Given the text at once, it throws here, and not in an event that ends the process.
  const source = { setEncoding() {}, on() {}, pipe: (parser: Writable) => parser.end(text) };
  return new Promise<Value[]>((resolve, reject) =>
    new Deserializer()[`deserializeMethod${kind}`](source, (error, ...values) =>
      error ? reject(error) : resolve(values.flat() as Value[]),
    ),
  ).catch(() => []);
}

/** Calls a master or a node, which answer with a code, a remark and the value. `from` is our end's address. */
export async function callApi(
  url: string,
  method: string,
  params: Value[],
): Promise<{ value: Value; from: string }> {
  const body = serializeMethodCall(method, params);
  const signal = patience(ANSWER_MS);
  try {
    // ROS 1 listens on IPv4 unless it is told otherwise.
    const call = request(url, { method: "POST", headers: headersFor(body), agent: false, family: 4, signal });
    const [response] = (await once(call.on("error", () => {}).end(body), "response")) as [IncomingMessage];
    const from = response.socket.localAddress ?? "";
    const [status, remark, value = ""] = await read(response, "Response");
    if (status !== SUCCESS) throw new Error(String(remark ?? "its answer is not that of ROS"));
    return { value, from };
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(signal.aborted ? "no answer" : (code ?? message));
  }
}

/** A method that throws answers with a failure. */
export function createApi(methods: Record<string, (...params: Value[]) => Value>): Server {
  function answer(name: string, params: Value[]): Value {
    try {
      if (!Object.hasOwn(methods, name)) return [-1, "There is no such method.", 0];
      return [SUCCESS, "", methods[name]?.(...params) ?? 0];
    } catch (error) {
      return [0, (error as Error).message, 0];
    }
  }
  return createServer((incoming, response) => {
    // No node is a web page.
    if (incoming.headers.origin) return void response.writeHead(403).end();
    read(incoming, "Call").then(
      ([name, ...params]) => {
        const body = serializeMethodResponse(answer(String(name), params));
        response.writeHead(200, headersFor(body)).end(body);
      },
      () => response.writeHead(400).end(),
    );
  });
}
