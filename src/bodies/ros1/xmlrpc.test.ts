import { createServer, type Server } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../io/listen.ts";
import { callApi, createApi } from "./xmlrpc.ts";

async function urlOf(server: Server): Promise<string> {
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${await listen(server, 0, "127.0.0.1", "")}/`;
}

test("values come back as they were sent, and a web page is refused", async () => {
  const url = await urlOf(createApi({ echo: (...values) => values }));
  const values = ["", "a < b & é", -3, [[], ["TCPROS"]]];
  expect(await callApi(url, "echo", values)).toEqual({ value: values, from: "127.0.0.1" });
  await expect(callApi(url, "other", [])).rejects.toThrow("no such method");
  expect((await fetch(url, { method: "POST", headers: { origin: url } })).status).toBe(403);
});

test.each(["", "Hello", "<html><p>Hello</html>", "<methodResponse><fault></fault></methodResponse>"])(
  "the answer %j is an error of that call",
  async (answer) => {
    const url = await urlOf(createServer((_, response) => response.end(answer)));
    await expect(callApi(url, "getPid", [])).rejects.toThrow("not that of ROS");
  },
);
