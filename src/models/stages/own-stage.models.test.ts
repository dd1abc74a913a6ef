import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { constants, tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import sharp from "sharp";
import { afterAll, expect, test } from "vitest";
import type { Detection } from "../../contracts/vision.ts";
import { loadOwnStage } from "./own-stage.ts";

const stop = new AbortController();
const { signal } = stop;
const picture = {
  width: 40,
  height: 30,
  rgb: new Uint8Array(3 * 40 * 30).map((_, i) => (i % 3 === 1 ? 200 : 0)),
};
const cup: Detection = { label: "cup", score: 0.9, box: [4, 5, 10, 10] };

const asked: { authorization?: string; url?: string; body: Record<string, unknown> }[] = [];
let reply = (response: ServerResponse): unknown => response.end();
const answer = (body: unknown): void => {
  reply = (response) => response.end(JSON.stringify(body));
};
const server = createServer(async (request, response) => {
  asked.push({
    authorization: request.headers.authorization,
    url: request.url,
    body: (await json(request)) as never,
  });
  reply(response);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
const address = `http://lab:s%40cret@${host}/see?key=hush`;
const folder = await mkdtemp(join(tmpdir(), "stages-"));
afterAll(async () => {
  stop.abort();
  server.close().closeAllConnections();
  await rm(folder, { recursive: true });
});

async function moduleOf(name: string, source: string): Promise<string> {
  await writeFile(join(folder, name), source);
  return join(folder, name);
}

test("a detector's server is sent the picture, and its boxes are sorted and kept within it", async () => {
  const detector = await loadOwnStage("detector", address, { signal });
  const outside = { ...cup, box: [50, 0, 5, 5] };
  answer({ objects: [cup, { label: "keys", score: 0.95, box: [-5, 20, 20, 20] }, outside], labels: ["pen"] });
  expect(await detector.detect(picture, "fine", signal)).toEqual([
    { label: "keys", score: 0.95, box: [0, 20, 15, 10] },
    cup,
  ]);
  expect(detector.labels).toEqual(["pen", "cup", "keys"]);
  const { body, ...request } = asked.at(-1) ?? { body: {} };
  expect(request).toEqual({ authorization: `Basic ${btoa("lab:s@cret")}`, url: "/see?key=hush" });
  expect(body).toMatchObject({ stage: "detector", detail: "fine", width: 40, height: 30 });
  expect(await sharp(Buffer.from(String(body.image), "base64")).metadata()).toMatchObject({
    format: "jpeg",
    width: 40,
  });
});

test("the other three stages follow the contract", async () => {
  answer({ masks: [{ columns: 2, rows: 1, cells: [0, 1] }] });
  const [masked] = await (await loadOwnStage("segmenter", address, { signal })).segment(
    picture,
    [cup],
    signal,
  );
  expect(masked).toEqual({
    ...cup,
    mask: { box: cup.box, columns: 2, rows: 1, cells: Float32Array.of(0, 1) },
  });
  expect(asked.at(-1)?.body).toMatchObject({ stage: "segmenter", objects: [cup] });
  answer({ caption: "a green wall" });
  expect(await (await loadOwnStage("captioner", address, { signal })).caption(picture, [], signal)).toBe(
    "a green wall",
  );
  answer({ objects: [cup] });
  expect(await (await loadOwnStage("finder", address, { signal })).find(picture, [], "mug", signal)).toEqual([
    cup,
  ]);
  expect(asked.at(-1)?.body).toMatchObject({ stage: "finder", name: "mug" });
});

test.each<[string, typeof reply, RegExp]>([
  ["an error", (response) => response.writeHead(500).end(), /answered 500/],
  ["a redirect", (response) => response.writeHead(307, { location: "/elsewhere" }).end(), /answered 307/],
  ["a page", (response) => response.end("<html>"), /did not answer in JSON/],
  ["a hang-up", (response) => response.destroy(), /cannot be reached/],
  ["too few masks", (response) => response.end('{"masks":[]}'), /does not fit \(masks:/],
  [
    "a mask of bytes",
    (response) => response.end('{"masks":[{"columns":1,"rows":1,"cells":[255]}]}'),
    /from 0 to 1/,
  ],
  [
    "a short mask",
    (response) => response.end('{"masks":[{"columns":2,"rows":2,"cells":[1]}]}'),
    /columns × rows/,
  ],
])("%s is explained, without the address's secrets", async (_, given, message) => {
  reply = given;
  const segmenter = await loadOwnStage("segmenter", address, { signal });
  const error = await segmenter.segment(picture, [cup], signal).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message).toContain(`http://${host}/see `);
  expect(error.message).not.toMatch(/cret|hush/);
});

test("the example's module detects", async () => {
  const detector = await loadOwnStage(
    "detector",
    join(import.meta.dirname, "../../../examples/own-detector.ts"),
    { signal },
  );
  expect(await detector.detect(picture, "live", signal)).toEqual([
    { label: "marker", score: 1, box: [0, 0, 40, 30] },
  ]);
});

test("a module runs in a process of its own, with every thread at the lowest priority", async () => {
  const source = `import { existsSync, readdirSync } from "node:fs"; import { getPriority } from "node:os";
    const threads = () => (existsSync("/proc/self/task") ? readdirSync("/proc/self/task").map(Number) : [0]);
    export default { caption: async () => [...new Set(threads().map((id) => getPriority(id)))].join() };`;
  const captioner = await loadOwnStage("captioner", await moduleOf("priority.mjs", source), { signal });
  expect(await captioner.caption(picture, [], signal)).toBe(`${constants.priority.PRIORITY_LOW}`);
});

test("says what is wrong with a module or an address", async () => {
  const load = (source: string) => loadOwnStage("finder", source, { signal });
  await expect(load(await moduleOf("empty.mjs", "export default {}"))).rejects.toThrow(
    /no method "find".*vision.finder/,
  );
  await expect(load(join(folder, "missing.mjs"))).rejects.toThrow(/missing.mjs.*vision.finder/s);
  await expect(load(`ws://${host}`)).rejects.toThrow(/vision.finder is not an HTTP address/);
  const broken = await load(
    await moduleOf("broken.mjs", 'export default { find() { throw new Error("no GPU"); } }'),
  );
  await expect(broken.find(picture, [], "mug", signal)).rejects.toThrow(/broken.mjs failed: no GPU/);
});
