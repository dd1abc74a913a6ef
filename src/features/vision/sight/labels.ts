// COCO's labels, which other detectors mostly share. They are keys, and never said as they stand.

export const PERSON_LABEL = "person";

/** What things are put on. Without depth, "on" looks just like "in front of" for the rest. */
export const SUPPORTS = new Set(["dining table", "table", "desk", "bed", "couch", "chair", "bench"]);

const FIXTURES = new Set(["refrigerator", "oven", "sink", "toilet"]);

export const isFurniture = (label: string): boolean => SUPPORTS.has(label) || FIXTURES.has(label);
