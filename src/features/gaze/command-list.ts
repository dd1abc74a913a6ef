import type { ListedCommand } from "../feature.ts";

export const COMMANDS: ListedCommand[] = [
  {
    name: "gaze",
    description: "find the fixations and saccades in an eye tracker's recording or export",
    load: async () => (await import("./commands.ts")).defineGaze,
  },
  {
    name: "markers",
    description: "output the markers as printable HTML",
    load: async () => (await import("./commands/markers.ts")).defineMarkers,
  },
];
