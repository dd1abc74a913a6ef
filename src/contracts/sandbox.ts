/** Where a program has got to. It goes no further until it is answered. */
export type Pause =
  | { type: "request"; name: string; argument: unknown }
  | { type: "finished" }
  | { type: "failed"; error: string };

export interface Program {
  /** Answers the last request, if there was one, and runs on. With `error`, the request throws it. */
  next(answer?: { value?: unknown; error?: string }): Promise<Pause>;
  end(): void;
}

/** Runs untrusted JavaScript with bounded time and memory. It can reach nothing but what it is given. */
export interface Sandbox {
  /** `code` is the body of an async function. It sees `scene`, and `robot` with a method for each name. */
  open(code: string, scene: unknown, names: readonly string[]): Program;
}
