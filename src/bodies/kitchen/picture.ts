import type { KitchenBoard, KitchenItem } from "../../contracts/boards.ts";
import { createTags, drawingOf, PARTNER_PAINT, VIEW } from "../kit/drawing.ts";
import { isReady } from "./rules.ts";

const FOOD = { onion: "#e8c15a", tomato: "#e5392f", dish: "white" };
const STOCK: Record<string, keyof typeof FOOD> = { O: "onion", T: "tomato", D: "dish" };
const PAINT = { floor: "#efe6d5", counter: "#c9a877", pot: "#343b42", cooking: "#f58a2e", ready: "#43c85c" };
const HEAP = [
  [-1, 0.7],
  [1, 0.7],
  [0, -1],
] as const;

const disc = (radius: number, paint: string, x = 0, y = 0): string =>
  `<circle cx="${x}" cy="${y}" r="${radius}" fill="${paint}"/>`;

const heap = (foods: readonly (keyof typeof FOOD)[], radius: number): string =>
  HEAP.flatMap(([x, y], at) => {
    const food = foods[at];
    return food ? disc(radius, FOOD[food], x * radius, y * radius) : [];
  }).join("");

function served(item: KitchenItem | undefined): string {
  if (item?.name === "soup") return disc(0.24, FOOD.dish) + heap(item.ingredients, 0.08);
  return item ? disc(item.name === "dish" ? 0.22 : 0.15, FOOD[item.name]) : "";
}

/** A pot that cooks has a ring, which turns green when the soup is ready. */
function pot(item: KitchenItem | undefined): string {
  const soup = item?.name === "soup" ? item : undefined;
  const ring = soup && soup.tick >= 0 ? disc(0.38, isReady(soup) ? PAINT.ready : PAINT.cooking) : "";
  return ring + disc(0.29, PAINT.pot) + heap(soup?.ingredients ?? [], 0.1);
}

function tileOf(tile: string, item: KitchenItem | undefined): string {
  const stock = STOCK[tile];
  return [
    `<rect x="-0.5" y="-0.5" width="1" height="1" fill="${tile === " " ? PAINT.floor : PAINT.counter}"/>`,
    stock ? heap([stock, stock, stock], 0.14) : "",
    tile === "S" ? '<path d="M-0.28 0.1a0.28 0.28 0 0 1 0.56 0z" fill="silver"/>' : "",
    tile === "P" ? pot(item) : served(item),
  ].join("");
}

/** The kitchen from above, as SVG. `cooks` are the names of the robot and the person. */
export function drawKitchen(board: KitchenBoard, cooks: readonly string[]): string {
  const { widthM, depthM, terrain, items, labels, players } = board;
  const scale = Math.min(VIEW.width / widthM, VIEW.height / depthM);
  const across = (x: number): number => VIEW.width / 2 + (x + 0.5 - widthM / 2) * scale;
  const down = (y: number): number => VIEW.height / 2 + (y + 0.5 - depthM / 2) * scale;
  const at = (x: number, y: number, shapes: string): string =>
    `<g transform="translate(${across(x)} ${down(y)}) scale(${scale})" stroke="#555" stroke-width="0.012">${shapes}</g>`;
  const tag = createTags();
  const cells = terrain.flatMap((row, y) => [...row].map((tile, x) => ({ tile, x, y, key: `${x},${y}` })));
  return drawingOf([
    ...cells.map(({ tile, x, y, key }) => at(x, y, tileOf(tile, items[key]))),
    ...players.flatMap(({ position: [x, y], orientation: [dx, dy], held }, index) => {
      const paint = index === 0 ? PARTNER_PAINT.robot : PARTNER_PAINT.person;
      return [
        at(x, y, disc(0.11, paint, 0.3 * dx, 0.3 * dy) + disc(0.3, paint)),
        at(x + 0.36 * dx, y + 0.36 * dy, served(held)),
        tag(cooks[index] ?? "", across(x), down(dy > 0 ? y - 0.45 : y + 0.25)),
      ];
    }),
    ...cells.flatMap(({ tile, x, y, key }) => {
      const label = tile !== "X" || items[key] ? labels[key] : undefined;
      return label ? tag(label, across(x), down(y + 0.3)) : [];
    }),
  ]);
}
