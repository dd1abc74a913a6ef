import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const MISSING = "The browser tests need Chromium. Put `chromium` on PATH, or set CHROMIUM to its path.";

const FLAGS = [
  "--disable-gpu",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
];

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const { CHROMIUM } = process.env;
  const candidates = CHROMIUM
    ? [CHROMIUM]
    : NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find((path) => existsSync(path));
}

/** Whether to skip for want of a browser, which it says aloud. In CI that is a failure. */
export function lacksChromium(): boolean {
  if (findChromium()) return false;
  if (process.env.CI) throw new Error(MISSING);
  process.stderr.write(`Skipped. ${MISSING}\n`);
  return true;
}

export function launchChromium(flags: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: findChromium(), args: [...FLAGS, ...flags] });
}
