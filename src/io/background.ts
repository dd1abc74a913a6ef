import type { ChildProcess } from "node:child_process";

const children = new Set<ChildProcess>();
let freezes = 0;

function signalAll(some: Iterable<ChildProcess>): void {
  if (process.platform === "win32") return;
  for (const child of some) child.kill(freezes > 0 ? "SIGSTOP" : "SIGCONT");
}

/** A frozen process could not notice that its parent has gone. */
function killAll(): void {
  for (const child of children) child.kill("SIGKILL");
}

export function addBackground(child: ChildProcess): void {
  if (children.size === 0) process.once("exit", killAll);
  children.add(child);
  child.once("close", () => children.delete(child) && children.size === 0 && process.off("exit", killAll));
}

/**
 * Stops the background workers where they are, until the returned function is called. A low priority is
 * not enough: a frame in progress still takes the cache, the memory's bandwidth and the core's other thread.
 */
export function freezeBackground(): () => void {
  let isHeld = true;
  if (freezes++ === 0) signalAll(children);
  return () => {
    if (isHeld && --freezes === 0) signalAll(children);
    isHeld = false;
  };
}
