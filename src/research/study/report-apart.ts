import { startWorker } from "../../io/worker.ts";
import type { ReportMethods } from "./report-worker.ts";

/** The report, from a process of its own: it reads every recording, and a robot may be moving meanwhile. */
export async function reportApart(folder: string): Promise<string> {
  const life = new AbortController();
  try {
    const worker = await startWorker<ReportMethods>({
      name: "report",
      entry: new URL("./report-worker.ts", import.meta.url),
      settings: {},
      signal: life.signal,
      remedy: 'Use "study report".',
    });
    return await worker.request("page", folder);
  } finally {
    life.abort("the report is done");
  }
}
