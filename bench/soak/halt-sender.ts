// An operator in a process of their own: resets, gives a turn, and halts at a random moment of it.
// It prints when each halt was sent, on the machine's monotonic clock.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { createChance } from "../../src/math/chance.ts";

const LINES = [
  "Go to the kitchen.",
  "Remember that locker # is mine.",
  "Turn around.",
  "How was your day?",
  "Go to the bedroom.",
];
const LATEST_MS = 400;

const [origin = "", halts] = process.argv.slice(2);
const random = createChance(3).next;
const page = new WebSocket(`${origin.replace("http", "ws")}/socket`, { origin });
const send = (message: object): void => page.send(JSON.stringify(message));
await once(page, "open");
const sent: number[] = [];
for (let count = 0; count < Number(halts); count++) {
  send({ type: "tell", text: LINES[count % LINES.length]?.replace("#", `${count}`) });
  await sleep(random() * LATEST_MS);
  sent.push(Number(process.hrtime.bigint()) / 1e6);
  send({ type: "halt" });
  await sleep(50);
  send({ type: "reset" });
}
page.close();
process.stdout.write(JSON.stringify(sent));
