import { z } from "zod";

const name = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,59}$/u, "must be one word, with hyphens for spaces");
const words = z.string().trim().min(1).max(80);
const metres = z.number().min(0).max(20);
const share = z.number().min(0).max(1).default(0);

const PLACE = z.strictObject({
  id: name,
  label: words.optional(),
  aliases: z.array(words).max(20).optional(),
  kind: name.optional(),
  x: metres,
  y: metres,
  widthM: metres.default(0.3),
  depthM: metres.default(0.2),
  reach: z.enum(["robot", "human"]).optional(),
  action: z
    .strictObject({
      label: words,
      sets: name,
      scans: z.boolean().default(false),
      seconds: z.number().min(0).max(600).default(2),
    })
    .optional(),
});

const THING = z.strictObject({
  id: name,
  label: words.optional(),
  aliases: z.array(words).max(20).optional(),
  kind: name.optional(),
  colour: words.optional(),
  at: name,
  looksLike: name.optional(),
});

/** A tabletop, as docs/formats.md explains it. */
export const TABLE = z
  .strictObject({
    widthM: metres.min(0.2),
    depthM: metres.min(0.2),
    places: z.array(PLACE).min(1).max(30),
    things: z.array(THING).min(1).max(60),
    faults: z.strictObject({ missedGrab: share, slip: share, confusion: share }).prefault({}),
  })
  .superRefine(({ places, things }, context) => {
    const ids = [...places, ...things].map(({ id }) => id);
    const complain = (index: number, key: string, message: string): void =>
      context.addIssue({ code: "custom", path: ["things", index, key], message });
    for (const [index, { id, at, looksLike }] of things.entries()) {
      if (ids.indexOf(id) !== ids.lastIndexOf(id))
        complain(index, "id", `"${id}" is used twice. Give each its own id.`);
      if (!places.some((place) => place.id === at))
        complain(index, "at", `There is no place "${at}". Add it under places.`);
      if (looksLike && !things.some((thing) => thing.id === looksLike))
        complain(index, "looksLike", `There is no thing "${looksLike}". Add it under things.`);
    }
  });

export type TableSpec = z.output<typeof TABLE>;
