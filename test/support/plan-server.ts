import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** A chat server that gives one reply to everything. It keeps the pictures that it is sent, as data URLs. */
export async function startPlanServer(content: string): Promise<{ url: string; pictures: string[] }> {
  const pictures: string[] = [];
  const server = createServer(async (request, response) => {
    pictures.push(...((await text(request)).match(/data:image\/[^"]+/g) ?? []));
    const chunk = { choices: [{ index: 0, delta: { content }, finish_reason: "stop" }] };
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`, pictures };
}
