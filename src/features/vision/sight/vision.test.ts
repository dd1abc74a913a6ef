import { describe, expect, test } from "vitest";
import { loadLanguage } from "../../../app/language.ts";
import type { Embedder } from "../../../contracts/models.ts";
import type { Detection, Picture, PixelBox } from "../../../contracts/vision.ts";
import { attend } from "../../../world/gaze-target.ts";
import { maskAt, type Rgb } from "../../../world/masks.ts";
import { captionOf } from "./caption.ts";
import { colourOf, nameColour } from "./colour.ts";
import { createLabelFinder } from "./find.ts";
import { maskFromPixels } from "./pixel-masks.ts";
import { see } from "./see.ts";

const { signal } = new AbortController();
const { vision: words } = await loadLanguage();
const VIEW = { width: 640, height: 480 };
const RED: Rgb = [200, 30, 30];
const BLUE: Rgb = [30, 60, 200];
const WOOD: Rgb = [130, 80, 40];

/** Whether a point, given as shares of a box, is in the shape. */
type Shape = (across: number, down: number) => boolean;
const block: Shape = () => true;
const disc: Shape = (x, y) => Math.hypot(x - 0.5, y - 0.5) < 0.5;
const falling: Shape = (x, y) => Math.abs(x - y) < 0.12;
const rising: Shape = (x, y) => Math.abs(x + y - 1) < 0.12;

type Thing = Detection & { paint: Rgb; shape: Shape };
const thing = (label: string, box: PixelBox, paint: Rgb, shape = block, score = 0.99): Thing => ({
  label,
  box,
  paint,
  shape,
  score,
});

function draw(things: Thing[]): Picture {
  const rgb = new Uint8Array(3 * VIEW.width * VIEW.height).map((_, i) => 215 + ((i * 7919) % 13));
  for (const {
    box: [left, top, width, height],
    paint,
    shape,
  } of things) {
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        if (shape(x / width, y / height)) rgb.set(paint, 3 * ((top + y) * VIEW.width + left + x));
      }
    }
  }
  return { ...VIEW, rgb };
}

function seen(...things: Thing[]) {
  const detector = {
    labels: [],
    detect: async () => things.map(({ label, score, box }) => ({ label, score, box })),
  };
  return see(draw(things), { detector }, "live", signal);
}

const table = thing("dining table", [60, 280, 520, 190], WOOD);
const cup = thing("cup", [120, 250, 40, 70], RED);
const ball = thing("sports ball", [460, 260, 80, 80], BLUE, disc);

describe("masks and traits", () => {
  test("a mask follows the object and not its box", async () => {
    const [knife] = await seen(thing("knife", [200, 100, 160, 160], BLUE, falling));
    if (!knife) throw new Error("no knife");
    for (const along of [20, 80, 140])
      expect(maskAt(knife.mask, 200 + along, 100 + along)).toBeGreaterThan(0.5);
    expect(maskAt(knife.mask, 330, 140)).toBeLessThan(0.5);
    expect(maskAt(knife.mask, 280, 90)).toBe(0);
    expect(knife).toMatchObject({ colour: "blue", shape: "long" });
  });

  test.each<PixelBox>([
    [0, 0, 640, 480],
    [639, 479, 1, 1],
    [0, 200, 640, 1],
  ])("a plain box at %d,%d has a mask", (...box) => {
    const { cells } = maskFromPixels(draw([]), box);
    expect(cells.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
    expect(Math.max(...cells)).toBeGreaterThan(0.5);
  });

  test("each object has its colour, size, shape, place and relations", async () => {
    expect(await seen(table, cup, ball)).toMatchObject([
      { colour: "brown", size: "large", shape: "wide", place: "bottom-centre" },
      {
        colour: "red",
        size: "small",
        shape: "tall",
        place: "middle-left",
        relations: [
          { kind: "on", to: 0 },
          { kind: "leftOf", to: 2 },
          { kind: "nearest", to: 2 },
        ],
      },
      {
        colour: "blue",
        size: "medium",
        shape: "round",
        place: "middle-right",
        relations: [
          { kind: "on", to: 0 },
          { kind: "rightOf", to: 1 },
          { kind: "nearest", to: 1 },
        ],
      },
    ]);
  });

  test("thin bright leaves outweigh the dark between them", () => {
    const rgb = Uint8Array.from(
      { length: 300 },
      (_, at) => (at % 12 < 3 ? [110, 190, 40] : [12, 12, 12])[at % 3] ?? 0,
    );
    const mask = {
      box: [0, 0, 10, 10] as PixelBox,
      columns: 10,
      rows: 10,
      cells: new Float32Array(100).fill(1),
    };
    expect(colourOf({ width: 10, height: 10, rgb }, mask)).toBe("green");
  });

  test.each(
    Object.entries<Rgb>({
      black: [20, 22, 25],
      grey: [128, 128, 128],
      white: [240, 232, 215],
      red: [255, 0, 0],
      orange: [255, 165, 0],
      brown: [139, 69, 19],
      yellow: [250, 225, 40],
      green: [34, 139, 34],
      blue: [0, 0, 128],
      purple: [128, 0, 128],
      pink: [255, 192, 203],
    }),
  )("names %s", (name, colour) => expect(nameColour(colour)).toBe(name));
});

describe("attention", () => {
  test("a cup outranks the table under it, even when the gaze just misses it", async () => {
    const objects = await seen(table, cup);
    const first = (x: number, y: number) => attend(objects, [x, y], VIEW)[0]?.label;
    expect([first(140, 300), first(164, 300), first(220, 300)]).toEqual(["cup", "cup", "dining table"]);
    expect(attend(objects, [320, 100], VIEW)).toEqual([]);
  });

  test("masks tell apart two things that share one box", async () => {
    const box: PixelBox = [200, 100, 200, 200];
    const objects = [falling, rising].map((shape, i) => {
      const one = thing(i ? "fork" : "knife", box, BLUE, shape);
      return { ...one, mask: maskFromPixels(draw([one]), box) };
    });
    expect(attend(objects, [240, 140], VIEW)[0]).toMatchObject({ label: "knife", tied: false });
    expect(attend(objects, [360, 140], VIEW)[0]).toMatchObject({ label: "fork", tied: false });
  });

  test("a look between two things is a tie, and a wider error reaches further", async () => {
    const objects = await seen(thing("cup", [100, 100, 50, 50], RED), thing("cup", [156, 100, 50, 50], BLUE));
    expect(attend(objects, [153, 125], VIEW).map(({ tied }) => tied)).toEqual([true, true]);
    expect(attend(objects, [125, 125], VIEW)).toMatchObject([{ object: 0, tied: false }]);
    expect(attend(objects, [60, 125], VIEW)).toEqual([]);
    expect(attend(objects, [60, 125], VIEW, 25)[0]?.object).toBe(0);
  });
});

describe("captions", () => {
  test("name what is sure, what is suspected, and what rests on what", async () => {
    const doubt = thing("cat", [300, 20, 60, 60], WOOD, block, 0.6);
    expect(captionOf(await seen(cup, table, doubt), words)).toBe(
      "A brown dining table and a red cup. There may be a brown cat. The cup is on the dining table.",
    );
  });

  test("count, and get plurals and articles right", async () => {
    const at = (x: number): PixelBox => [x, 50, 60, 60];
    const things = [thing("knife", at(0), RED), thing("knife", at(100), BLUE), thing("orange", at(200), RED)];
    expect(captionOf(await seen(...things), words)).toBe("Two knives and an orange.");
    expect(captionOf([], words)).toBe("Nothing that I recognise.");
  });
});

describe("search", () => {
  const angles: Record<string, number> = { cup: 0, mug: 0.3, knife: 1.5, fork: 1.9, tv: 3 };
  const embedder: Embedder = {
    embed: async (texts) =>
      texts.map((text) => Float32Array.of(Math.cos(angles[text] ?? 4.6), Math.sin(angles[text] ?? 4.6))),
  };
  const finder = createLabelFinder(embedder, ["cup", "knife", "fork", "tv"], words);

  test.each([
    ["mug", [0, 100]],
    ["My Blue mug", [100]],
    ["green mug", []],
    ["fork", []],
    ["the monitor", [300]],
    ["unicorn", []],
  ])("for %s", async (name, lefts) => {
    const things = ["cup", "cup", "knife", "tv"].map((label, i) =>
      thing(label, [100 * i, 0, 50, 50], i ? BLUE : RED),
    );
    const found = await finder.find(draw(things), await seen(...things), name, signal);
    expect(found.map(({ box }) => box[0])).toEqual(lefts);
  });
});
