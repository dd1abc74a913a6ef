import quickjs from "@jitl/quickjs-wasmfile-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSSyncVariant,
} from "quickjs-emscripten-core";
import type { Pause } from "../../contracts/models.ts";
import { messageOf } from "../../core/errors.ts";

/** Node has it, but TypeScript declares it only with the DOM. */
declare const WebAssembly: { Memory: new (pages: { initial: number; maximum: number }) => never };

export interface Source {
  code: string;
  scene: unknown;
  names: readonly string[];
}

export interface Answer {
  value?: unknown;
  error?: string;
}

export type Machines = Awaited<ReturnType<typeof loadMachines>>;

/** Counting and comparing a scene takes under a millisecond. Time spent waiting for the robot does not count. */
const CPU_MS = 250;
/** QuickJS's own memory limit does not bound the total, so the WebAssembly memory does, in pages of 64 kB. */
const MEMORY = { initial: 256, maximum: 512 };
const STACK_BYTES = 128 * 1024;
const LONGEST_REQUEST = 10_000;

/**
 * Runs inside the sandbox, and gives the function that moves the program on. Only JSON text crosses the
 * boundary. Requests queue, so even `Promise.all` makes them one at a time and in order.
 */
const HARNESS = `(source) => {
  const { parse, stringify } = JSON;
  const { code, scene, names } = parse(source);
  const queue = [];
  let ending;
  const ask = (name) => (argument) => new Promise((resolve, reject) => queue.push({ name, argument, resolve, reject }));
  const robot = Object.fromEntries(names.map((name) => [name, ask(name)]));
  const AsyncFunction = (async () => {}).constructor;
  (async () => new AsyncFunction("robot", "scene", code)(robot, scene))().then(
    () => { ending = { type: "finished" }; },
    (error) => { ending = { type: "failed", error: String(error) }; },
  );
  return (answer) => {
    if (answer) {
      const { value, error } = parse(answer);
      const { resolve, reject } = queue.shift();
      if (error === undefined) resolve(value);
      else {
        reject(new Error(error));
        queue.length = 0;
      }
      return "";
    }
    const [next] = ending?.type === "failed" ? [] : queue;
    const stuck = { type: "failed", error: "The program waits for something that can never happen." };
    return stringify(next ? { type: "request", name: next.name, argument: next.argument } : (ending ?? stuck));
  };
}`;

/** Each program has a WebAssembly instance of its own, which is dropped whole, however it ended. */
async function start(source: Source): Promise<(answer?: Answer) => Pause> {
  // The package's types describe its CommonJS build, whose default export is wrapped once more.
  const variant = newVariant(quickjs as unknown as QuickJSSyncVariant, {
    wasmMemory: new WebAssembly.Memory(MEMORY),
  });
  const runtime = (await newQuickJSWASMModuleFromVariant(variant)).newRuntime();
  const context = runtime.newContext();
  let leftMs = CPU_MS;
  let deadline = 0;
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setInterruptHandler(() => performance.now() > deadline);
  let step: ReturnType<typeof context.newString> | undefined;
  const call = (target: NonNullable<typeof step>, text: string) =>
    context.unwrapResult(context.callFunction(target, context.undefined, context.newString(text)));

  function advance(answer?: Answer): Pause {
    step ??= call(context.unwrapResult(context.evalCode(HARNESS)), JSON.stringify(source));
    if (answer) call(step, JSON.stringify(answer));
    context.unwrapResult(runtime.executePendingJobs());
    const text = context.getString(call(step, ""));
    if (text.length > LONGEST_REQUEST) throw new Error(`A request may have ${LONGEST_REQUEST} characters.`);
    return JSON.parse(text);
  }

  return (answer) => {
    deadline = performance.now() + leftMs;
    let pause: Pause;
    try {
      pause = advance(answer);
    } catch (error) {
      pause = { type: "failed", error: messageOf(error) };
    }
    leftMs = deadline - performance.now();
    return leftMs > 0 ? pause : { type: "failed", error: `The program computed for more than ${CPU_MS} ms.` };
  };
}

export async function loadMachines() {
  const programs = new Map<number, (answer?: Answer) => Pause>();
  return {
    async next({ id, source, answer }: { id: number; source?: Source; answer?: Answer }): Promise<Pause> {
      if (source) programs.set(id, await start(source));
      return (
        programs.get(id)?.(answer) ?? {
          type: "failed",
          error: "The sandbox restarted, and lost the program.",
        }
      );
    },
    end: (id: number): boolean => programs.delete(id),
  };
}
