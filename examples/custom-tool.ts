// A tool of your own. List this file under `modules` in rapport.yaml, and say "water the fern".
import { defineTool, ToolFailure, z } from "rapport";

let tankMl = 500;

export default defineTool({
  name: "water",
  description: "Water a house plant",
  input: z.object({
    plant: z.enum(["fern", "cactus", "basil"]),
    // A bound in the schema holds whatever any model asks for.
    ml: z.number().positive().max(300).default(100),
  }),
  // Claiming the arm makes this motion: it waits its turn, and a stop or a halt ends it.
  claims: ["arm"],
  // Requests like these are answered by recall, in milliseconds.
  examples: ["water the [fern](plant)", "give the [basil](plant) [200](ml) millilitres"],
  intent: ({ plant }) => `Watering the ${plant}.`,
  async run({ ml }, { clock, signal, progress }) {
    if (ml > tankMl) throw new ToolFailure("My tank is too low for that.");
    for (let tenth = 1; tenth <= 10; tenth++) {
      await clock.sleep(ml, signal);
      tankMl -= ml / 10;
      progress(tenth / 10);
    }
    return { tankMl };
  },
  report: ({ tankMl }) => `Done. I have ${tankMl} millilitres left.`,
});
