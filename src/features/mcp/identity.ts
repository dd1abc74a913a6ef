import { MANIFEST } from "../../io/manifest.ts";

/** How Rapport names itself to a server or a client. */
export const IDENTITY = { name: MANIFEST.name, version: MANIFEST.version };
