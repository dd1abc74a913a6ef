// Rapport as a user would set it up for three servers. Its arguments are their address, the feed and a configuration.
import { configOf } from "../../src/app/config.ts";
import { startRobot } from "../../src/app/robot.ts";
import { createRealClock } from "../../src/core/clock.ts";
import { createModels } from "../../src/setup/models.ts";
import { toPcm } from "./sound.ts";
import { decode, encode, orders, report } from "./wire.ts";

const [url = "", feed, own = "{}"] = process.argv.slice(2);
const settings = JSON.parse(own);
const config = configOf({
  ...settings,
  hearing: { ...settings.hearing, source: "server", server: { url, model: "whisper-1" } },
  brain: {
    server: { url, model: "model" },
    recall: false,
    fallback: false,
    firstWords: feed === "word" ? 1 : undefined,
  },
  voice: { server: { url, model: "tts-1", voice: "alloy" } },
});
const ending = new AbortController();
const { signal } = ending;
const models = createModels(config, { signal, onNotice: (notice) => process.stderr.write(`${notice}\n`) });
const { session } = await startRobot({ config, models, clock: createRealClock(), hears: true, speaks: true });
const { timeline } = session;

timeline.on("audio.play", ({ data }) => report({ type: "play", pcm: encode(toPcm(data.samples)) }), signal);
timeline.on("audio.flush", () => report({ type: "flush" }), signal);
timeline.on("fault", ({ data }) => process.stderr.write(`${data.part}: ${data.message}\n`), signal);
report({ type: "ready" });

for await (const order of orders()) {
  if (order.type === "sound") {
    const samples = Float32Array.from(decode(order.pcm), (sample) => sample / 32_768);
    timeline.publish("audio.heard", { samples });
  } else {
    const { done } = session.call("turn", { direction: "left", degrees: 360 });
    void done.then(({ status }) => report({ type: status === "cancelled" ? "cancelled" : "rested" }));
  }
}
await session.stop();
ending.abort("the benchmark ended");
