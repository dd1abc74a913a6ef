// LiveKit Agents JS with no room and no LiveKit server. bench/peers/README.md gives the reason for each setting.
import { ReadableStream } from "node:stream/web";
import {
  inference,
  initializeLogger,
  tokenize,
  tts,
  type VADEvent,
  type VADStream,
  voice,
} from "@livekit/agents";
import * as openai from "@livekit/agents-plugin-openai";
import { AudioFrame } from "@livekit/rtc-node";
import { HEARING_RATE } from "../../../src/contracts/audio.ts";
import { decode, orders, report } from "../wire.ts";
import EotRunner, {
  type EotInferenceInput,
} from "./node_modules/@livekit/agents/dist/inference/eot/runner.js";
import { Speaker } from "./speaker.ts";

const [baseURL, feed] = process.argv.slice(2);
initializeLogger({ pretty: false, level: "warn" });

// Outside a job there is no process for the turn model, and without one it calls every turn finished.
const runner = new EotRunner();
await runner.initialize();
const executor = { doInference: (_method: string, data: unknown) => runner.run(data as EotInferenceInput) };

async function* frames(): AsyncGenerator<AudioFrame> {
  for await (const order of orders()) {
    if (order.type !== "sound") continue;
    const pcm = decode(order.pcm);
    yield new AudioFrame(pcm, HEARING_RATE, 1, pcm.length);
  }
  process.exit();
}

class Microphone extends voice.AudioInput {
  constructor() {
    super();
    this.multiStream.addInputStream(ReadableStream.from(frames()));
  }
}

/** In 1.9.0 an event's frames are views of a buffer that is then reused, which costs a turn its first word. */
class Detector extends inference.VAD {
  override stream(): VADStream {
    const stream = super.stream();
    const inner = stream as unknown as { sendVADEvent(event: VADEvent): boolean };
    const send = inner.sendVADEvent.bind(stream);
    const copy = ({ data, sampleRate }: AudioFrame) =>
      new AudioFrame(data.slice(), sampleRate, 1, data.length);
    inner.sendVADEvent = (event) => send({ ...event, frames: event.frames.map(copy) });
    return stream;
  }
}

const server = { baseURL, apiKey: "none" };
const pieces =
  feed === "word"
    ? (new tokenize.basic.WordTokenizer(false) as unknown as tokenize.SentenceTokenizer)
    : new tokenize.basic.SentenceTokenizer({ minSentenceLength: 1, streamContextLength: 1 });
const session = new voice.AgentSession({
  vad: new Detector({ minSilenceDuration: 250 }),
  stt: new openai.STT({ ...server, model: "whisper-1", useRealtime: false }),
  llm: new openai.LLM({ ...server, model: "model" }),
  tts: new tts.StreamAdapter(new openai.TTS(server), pieces),
  ttsTextTransforms: null,
  aecWarmupDuration: null,
  userAwayTimeout: null,
  turnHandling: {
    turnDetection: new inference.TurnDetector({ version: "v1-mini", executor }),
    endpointing: { minDelay: 250, maxDelay: 1400 },
    interruption: {
      mode: "vad",
      minDuration: 100,
      falseInterruptionTimeout: 1000,
      resumeFalseInterruption: true,
    },
    preemptiveGeneration: { enabled: true, preemptiveTts: true },
  },
});
session.input.audio = new Microphone();
session.output.audio = new Speaker();
await session.start({ agent: new voice.Agent({ instructions: "You are a helpful robot." }), record: false });
report({ type: "ready" });
