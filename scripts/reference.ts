// Rewrites the manual's pages of settings and commands. Their prose is in reference.yaml.
import { writeFileSync } from "node:fs";
import { referencePages } from "./reference-pages.ts";

for (const [name, text] of Object.entries(referencePages())) {
  writeFileSync(new URL(`../docs/${name}`, import.meta.url), text);
  process.stdout.write(`Wrote docs/${name}.\n`);
}
