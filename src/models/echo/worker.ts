import ffi, { type FfiResponse } from "@livekit/rtc-ffi-bindings";
import { HEARING_RATE, SPEAKER_RATE } from "../../contracts/audio.ts";
import { serve } from "../../io/worker-child.ts";
import { clamp } from "../../math/numbers.ts";

type Message = NonNullable<ConstructorParameters<typeof ffi.FfiRequest>[0]>["message"];

const FULL_SCALE = 32_767;
const FRAMES_PER_SECOND = 100;

function request(message: Message): FfiResponse["message"] {
  return ffi.FfiResponse.fromBinary(ffi.livekitFfiRequest(new ffi.FfiRequest({ message }).toBinary()))
    .message;
}

async function load() {
  ffi.livekitInitialize(() => {}, false, "0");
  // Its noise suppression and gain control cost the recogniser more than they give.
  const made = request({
    case: "newApm",
    value: {
      echoCancellerEnabled: true,
      highPassFilterEnabled: true,
      gainControllerEnabled: false,
      noiseSuppressionEnabled: false,
    },
  });
  const apmHandle = made.case === "newApm" ? made.value.apm?.handle?.id : undefined;

  /** The library works in place, on 10 ms of 16-bit samples at a time. */
  function stream(kind: "apmProcessStream" | "apmProcessReverseStream", sampleRate: number) {
    const frame = new Int16Array(new ArrayBuffer((2 * sampleRate) / FRAMES_PER_SECOND));
    const dataPtr = ffi.livekitRetrievePtr(new Uint8Array(frame.buffer));
    return (samples: Float32Array, index: number): Int16Array => {
      for (let at = 0; at < frame.length; at++)
        frame[at] = FULL_SCALE * clamp(samples[index * frame.length + at] ?? 0, -1, 1);
      const reply = request({
        case: kind,
        value: { apmHandle, dataPtr, size: frame.byteLength, sampleRate, numChannels: 1 },
      });
      if (reply.case === kind && reply.value.error) throw new Error(reply.value.error);
      return frame;
    };
  }
  const [play, hear] = [
    stream("apmProcessReverseStream", SPEAKER_RATE),
    stream("apmProcessStream", HEARING_RATE),
  ];

  return {
    cancel({ heard, played }: { heard: Float32Array; played: Float32Array }): Float32Array {
      const length = HEARING_RATE / FRAMES_PER_SECOND;
      const clean = new Float32Array(heard.length);
      for (let index = 0; (index + 1) * length <= heard.length; index++) {
        play(played, index);
        clean.set(hear(heard, index), index * length);
      }
      return clean.map((sample) => sample / FULL_SCALE);
    },
  };
}

export type EchoMethods = Awaited<ReturnType<typeof load>>;

serve(load);
