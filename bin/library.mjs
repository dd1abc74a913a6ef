// What `import "rapport"` loads: the source in a clone, and the JavaScript in an install.
import { IS_CLONE, IS_NODE_NEW, NODE_MAJOR } from "./node.mjs";

const TOO_OLD =
  `Rapport needs Node ${NODE_MAJOR} or later, and this is ${process.versions.node}. ` +
  `Run the program with "npx -y node@${NODE_MAJOR} FILE", or upgrade Node. The rapport command gets one by itself.`;

const load = (/** @type {string} */ name) =>
  import(new URL(IS_CLONE ? `../src/${name}.ts` : `../dist/${name}.js`, import.meta.url).href);

/** On an old Node, tools can still be defined and tested. */
async function withoutSessions() {
  if (IS_CLONE) throw new Error(TOO_OLD);
  const modules = [
    "core/errors",
    "core/clock",
    "core/tool",
    "contracts/standard-tools",
    "bodies/kit/define",
  ].map(load);
  const parts = Object.assign({ z: (await import("zod")).z }, ...(await Promise.all(modules)));
  return { ...parts, startSession: () => Promise.reject(new parts.InputError(TOO_OLD)) };
}

export const {
  z,
  startSession,
  createVirtualClock,
  InputError,
  defineRobot,
  defineTool,
  ToolFailure,
  reference,
  standardTool,
} = await (IS_NODE_NEW ? load("index") : withoutSessions());
