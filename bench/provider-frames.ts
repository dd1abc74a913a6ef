import type { Entry, RealtimeSetup } from "../src/contracts/realtime.ts";

// biome-ignore lint/suspicious/noExplicitAny: recorded JSON in four dialects, which a wrong guess fails to match
export type Frame = any;

export interface Recorded {
  isSent: boolean;
  frame: Frame;
}

/** Reads frames without the adapters, and where it can from other events than they use. */
interface Reader {
  briefing(first: Frame): RealtimeSetup;
  entries(sent: Frame): Entry[];
  isSound(sent: Frame): boolean;
  asks(sent: Frame): boolean;
  /** The server's own detection has taken the sound for a turn. */
  takesSound(received: Frame, turnsSoFar: number): boolean;
  endsSound(received: Frame): boolean;
  expected(received: Frame[]): object;
}

const samplesIn = (pieces: string[]): number =>
  pieces.reduce((sum, piece) => sum + (Buffer.from(piece, "base64").length >> 1), 0);
const packed = (pieces: string[]): string => pieces.join("").replace(/\s/g, "");
/** The recorded client's results are plain text, and ours are objects. */
const resultOf = (output: unknown): object =>
  typeof output === "string" ? { value: output } : (output as object);

const openai: Reader = {
  briefing: ({ session: { instructions, tools = [] } }) => ({
    instructions,
    tools: tools.map(({ name, description, parameters }: Frame) => ({ name, description, parameters })),
  }),
  entries({ item }) {
    if (!item) return [];
    if (item.type === "message")
      return [{ role: item.role === "user" ? "person" : "robot", text: item.content[0].text }];
    const result = resultOf(item.output.startsWith('{"value"') ? JSON.parse(item.output) : item.output);
    return [{ role: "result", callId: item.call_id, tool: "", result }];
  },
  isSound: ({ type }) => type === "input_audio_buffer.append",
  asks: ({ type }) => type === "response.create",
  takesSound: ({ type }) => type === "input_audio_buffer.committed",
  endsSound: ({ type }) => type === "response.done",
  expected(frames) {
    const of = (ending: string): Frame[] => frames.filter(({ type }) => type.endsWith(ending));
    const heard = of("transcription.completed").map(
      ({ item_id, transcript }) => [item_id, transcript.trim()] as const,
    );
    return {
      replies: of("response.created").length,
      words: packed(
        [...of("audio_transcript.done"), ...of("output_text.done")].map((one) => one.transcript ?? one.text),
      ),
      samples: samplesIn(of("output_audio.delta").map(({ delta }) => delta)),
      calls: of("arguments.done").map((one) => ({
        callId: one.call_id,
        tool: one.name,
        args: JSON.parse(one.arguments),
      })),
      transcripts: [...new Map(heard).values()],
      warnings: of("transcription.failed").length,
      boundaries: of("input_audio_buffer.committed").length,
    };
  },
};

const gemini: Reader = {
  briefing: ({ setup: { systemInstruction, tools } }) => ({
    // Ours are never empty.
    instructions: systemInstruction?.parts[0].text ?? "None.",
    tools: (tools?.[0].functionDeclarations ?? []).map((one: Frame) => ({
      name: one.name,
      description: one.description,
      parameters: one.parameters ?? one.parametersJsonSchema,
    })),
  }),
  entries: ({ clientContent, toolResponse }) => [
    ...(clientContent?.turns ?? []).map(({ role, parts }: Frame) => ({
      role: role === "user" ? "person" : "robot",
      text: parts[0].text,
    })),
    ...(toolResponse?.functionResponses ?? []).map(({ id, name, response }: Frame) => ({
      role: "result",
      callId: id,
      tool: name,
      result: resultOf(response.output),
    })),
  ],
  isSound: ({ realtimeInput }) => realtimeInput?.audio !== undefined,
  asks: ({ clientContent, toolResponse }) => Boolean(clientContent?.turnComplete || toolResponse),
  takesSound: ({ serverContent }, turns) => serverContent !== undefined && turns === 0,
  endsSound: ({ serverContent }) => Boolean(serverContent?.turnComplete),
  expected(frames) {
    const contents = frames.flatMap(({ serverContent }) => serverContent ?? []);
    const calls = frames.flatMap(({ toolCall }) => toolCall?.functionCalls ?? []);
    const heard = contents
      .flatMap(({ inputTranscription }) => inputTranscription?.text ?? [])
      .join("")
      .trim();
    const parts = contents.flatMap(({ modelTurn }) => modelTurn?.parts ?? []);
    return {
      replies: frames.filter((one) => one.toolCall || one.serverContent?.generationComplete).length,
      words: packed(contents.flatMap(({ outputTranscription }) => outputTranscription?.text ?? [])),
      samples: samplesIn(parts.flatMap(({ inlineData }) => inlineData?.data ?? [])),
      calls: calls.map(({ id, name, args }) => ({ callId: id, tool: name, args })),
      transcripts: heard ? [heard] : [],
      warnings: 0,
      boundaries: heard ? 1 : 0,
    };
  },
};

export const READERS = { openai, gemini };
