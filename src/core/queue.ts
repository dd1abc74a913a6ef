/** Items pushed by one side and read, once and in order, by another. */
export interface Queue<T> extends AsyncIterable<T> {
  /** Past the capacity the oldest item is dropped, and this returns false. */
  push(item: T): boolean;
  /** The reader gets what is left and then ends, or throws `error`. */
  close(error?: unknown): void;
}

export function createQueue<T>(capacity = 4096): Queue<T> {
  const items: T[] = [];
  let end: { error: unknown } | undefined;
  let wake = (): void => {};

  return {
    push(item) {
      if (end) return true;
      items.push(item);
      wake();
      if (items.length <= capacity) return true;
      items.shift();
      return false;
    },
    close(error) {
      end ??= { error };
      wake();
    },
    async *[Symbol.asyncIterator]() {
      while (items.length > 0 || !end) {
        if (items.length > 0) yield items.shift() as T;
        else
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
      }
      if (end.error !== undefined) throw end.error;
    },
  };
}
