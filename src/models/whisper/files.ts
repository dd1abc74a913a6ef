import { createHash } from "node:crypto";
import { readFile, stat, writeFile } from "node:fs/promises";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Hub } from "../hub.ts";
import type { Encoded } from "../onnx/protobuf.ts";
import { readWeights } from "../onnx/weights.ts";
import { buildDecoder, buildEncoder, GRAPHS_VERSION, type Size } from "./graphs.ts";
import type { NetworkFiles } from "./network.ts";

export interface WhisperFiles extends NetworkFiles {
  tokenizer: string;
  /** Tokens that are never part of speech: brackets, music notes and the like. */
  suppressed: number[];
}

/** The multilingual models have one token more, and must be told their language. */
const ENGLISH_TOKENS = 51_864;

/** Fetches a model and, the first time, rebuilds its graphs. */
export async function prepareWhisper(model: string, hub: Hub): Promise<WhisperFiles> {
  const unusable = (why: string): Error =>
    new InputError(
      `${model} cannot be used for hearing: ${why}. Name an English Whisper in ONNX form, such as Xenova/whisper-tiny.en.`,
    );
  const configText = await readFile(await hub.file(model, "config.json"), "utf8");
  let config: Size & { vocab_size?: number; suppress_tokens?: number[] };
  try {
    config = JSON.parse(configText);
  } catch {
    throw unusable("its config.json is not JSON");
  }
  if (config?.vocab_size !== ENGLISH_TOKENS) throw unusable("it is not an English Whisper");

  const tokenizer = await hub.file(model, "tokenizer.json");
  const encoderSource = await hub.file(model, "onnx/encoder_model.onnx");
  const decoderSource = await hub.file(model, "onnx/decoder_model_merged.onnx");
  // A model in a folder may be trained again under the same name.
  const stamp = createHash("sha256").update(`${GRAPHS_VERSION}`);
  for (const source of [encoderSource, decoderSource]) {
    const { size, mtimeMs } = await stat(source);
    stamp.update(`${source} ${size} ${mtimeMs}`);
  }
  const prefix = `whisper-${stamp.digest("hex").slice(0, 12)}`;
  const weightsIn = async (path: string) => readWeights(await readFile(path));
  const derive = (part: string, build: () => Promise<Encoded>): Promise<string> =>
    hub.derived(`${prefix}-${part}.onnx`, async (path) => {
      const pieces = await build().catch((error) => Promise.reject(unusable(messageOf(error))));
      await writeFile(path, Buffer.concat(pieces));
    });

  return {
    size: config,
    tokenizer,
    suppressed: config.suppress_tokens ?? [],
    encoder: await derive("encoder", async () =>
      buildEncoder(config, await weightsIn(encoderSource), await weightsIn(decoderSource)),
    ),
    decoder: await derive("decoder", async () => buildDecoder(config, await weightsIn(decoderSource))),
  };
}
