// Runs with RAPPORT_HOME on a small disk of its own, fills it in mid-motion, and prints what came of that.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createVirtualClock } from "../../src/core/clock.ts";
import { messageOf } from "../../src/core/errors.ts";
import { openRecording } from "../../src/storage/recording.ts";
import { startFaultRig, storedFacts } from "./rig.ts";

const home = process.env.RAPPORT_HOME as string;
const [filler, record] = [join(home, "filler"), join(home, "session.mcap")];
const clock = createVirtualClock();
const rig = await startFaultRig({ clock, record });
const addRule = (name: string): Promise<string> | undefined =>
  rig.rules &&
  clock
    .hold(rig.rules.load(`rules: [{ name: ${name}, event: left, action: say, template: Bye }]`, "add"))
    .then(() => "saved", messageOf);
const rules = () =>
  readFileSync(join(home, "rules.yaml"), "utf8").match(/(?<=name: )(before|during|after)$/gm);

await rig.remember("before");
await addRule("before");
await rig.ask("Good morning to you");
const { status } = await rig.drive();
await clock.sleep(1000);
try {
  writeFileSync(filler, Buffer.alloc(16_000_000));
} catch {
  // It is meant not to fit.
}
const full = {
  fact: await rig.remember("during"),
  rule: await addRule("during"),
  move: await status,
  isAtRest: await rig.isAtRest(),
  facts: storedFacts(),
  rules: rules(),
  files: readdirSync(home).sort(),
};
await rig.session.idle();
const said = rig.said();

rmSync(filler);
const freed = {
  fact: await rig.remember("after"),
  rule: await addRule("after"),
  move: await (await rig.drive(0.1)).status,
  facts: storedFacts(),
  rules: rules(),
};
await rig.stop();
const recording = await openRecording(record);
const turns = await Array.fromAsync(
  recording.events({ topics: ["turn.committed"] }),
  ({ data }) => data.text,
);
process.stdout.write(JSON.stringify({ full, said, freed, turns }));
