import { storyOf } from "../src/research/recording/story.ts";
import { openRecording } from "../src/storage/recording.ts";

// What the server spends on opening one recording, in a process that has done nothing else.
function heapMb(): number {
  globalThis.gc?.();
  return process.memoryUsage().heapUsed / 2 ** 20;
}

const [beforeMb, before] = [heapMb(), process.cpuUsage()];
const recording = await openRecording(`${process.argv[2]}`);
const story = await storyOf(recording);
const { user, system } = process.cpuUsage(before);
const heldMb = heapMb() - beforeMb;
recording.close();
const peakMb = process.resourceUsage().maxRSS / 1024;
console.log(
  JSON.stringify({ cpuMs: (user + system) / 1000, heldMb, peakMb, utterances: story.speech.length }),
);
