import { CanvasTexture, LinearFilter, Mesh, PlaneGeometry } from "three";
import type { Layout } from "../../../src/contracts/scene.ts";
import type { Box, Point } from "../../../src/math/geometry.ts";
import { type Catalogue, lookUp } from "./catalogue.ts";
import { pictured } from "./materials.ts";

type Area = Omit<Box, "heightM">;
type Pen = CanvasRenderingContext2D;

const TEXTURE_PX = 1400;
const PLANKS = ["#e6c79d", "#e2c094", "#e9cca5", "#dfbc8f", "#e5c499"];

function edges({ x, y, widthM, depthM }: Area, marginM = 0): [number, number, number, number] {
  return [x - widthM / 2 - marginM, y - depthM / 2 - marginM, widthM + 2 * marginM, depthM + 2 * marginM];
}

function fill(pen: Pen, colour: string, area: Area, marginM = 0, radiusM = 0): void {
  pen.fillStyle = colour;
  pen.beginPath();
  pen.roundRect(...edges(area, marginM), radiusM);
  pen.fill();
}

function planks(pen: Pen, { widthM, depthM }: Layout): void {
  pen.fillStyle = "#d3af82";
  pen.fillRect(0, 0, widthM, depthM);
  for (let row = 0; row * 0.25 < depthM; row++) {
    for (let x = -((row * 0.73) % 1.9), n = row * 3; x < widthM; x += 1.9, n += 2) {
      pen.fillStyle = PLANKS[n % PLANKS.length] ?? "";
      pen.fillRect(x, row * 0.25, 1.888, 0.24);
    }
  }
}

function tiles(light: string, dark: string): (pen: Pen, room: Area) => void {
  return (pen, room) => {
    const [left, bottom, width, depth] = edges(room);
    fill(pen, light, room);
    pen.fillStyle = dark;
    for (let row = 0; row / 2 < depth; row++) {
      for (let x = (row % 2) / 2; x < width; x++) {
        pen.fillRect(left + x, bottom + row / 2, Math.min(0.5, width - x), Math.min(0.5, depth - row / 2));
      }
    }
  };
}

const FLOORING: Catalogue<(pen: Pen, room: Area) => void> = {
  "kitchen, pantry, laundry": tiles("#f3eee2", "#dfe3d3"),
  "bathroom, toilet, lab, pharmacy": tiles("#eef4f5", "#d5e5ea"),
  "bedroom, nursery": (pen, room) => fill(pen, "#dcd5cc", room),
};

/** The rug that lies in front of a kind of furniture: its colours, and its reach from the middle. */
const RUGS: Catalogue<{ colours: [string, string]; aheadM: number; marginM: number; radiusM: number }> = {
  "sofa, couch": { colours: ["#f5ecdc", "#d98b6c"], aheadM: 1.15, marginM: 0.3, radiusM: 0.12 },
  armchair: { colours: ["#a9c0b2", "#eef2e8"], aheadM: 0.4, marginM: 0.45, radiusM: 2 },
  bed: { colours: ["#9db4c9", "#e9eef2"], aheadM: 0.35, marginM: 0.25, radiusM: 0.1 },
};

function rugs(pen: Pen, { furniture }: Layout): void {
  for (const piece of furniture) {
    const rug = lookUp(RUGS, piece.label);
    if (!rug) continue;
    const [east, north] = [rug.aheadM * Math.cos(piece.yawRad), rug.aheadM * Math.sin(piece.yawRad)];
    const area = {
      x: piece.x + east,
      y: piece.y + north,
      widthM: piece.widthM + Math.abs(east),
      depthM: piece.depthM + Math.abs(north),
    };
    for (const [band, insetM] of [0, 0.1, 0.15].entries()) {
      fill(pen, rug.colours[band % 2] ?? "", area, rug.marginM - insetM, rug.radiusM);
    }
  }
}

/** Shadows are painted once, which costs nothing in each frame. The light is from the south-west. */
function shadows(pen: Pen, layout: Layout, pxPerM: number): void {
  const { widthM, depthM } = layout;
  const outer: Box[] = [
    { x: -0.3, y: depthM / 2, widthM: 0.6, depthM, heightM: 0.9 },
    { x: widthM / 2, y: depthM + 0.2, widthM, depthM: 0.6, heightM: 0 },
  ];
  const person = { ...layout.person, widthM: 0.3, depthM: 0.3, heightM: 1 };
  const walls = layout.walls.map((wall) => ({ ...wall, heightM: 0.5 }));
  // The shape is drawn off the canvas, and only its shadow lands on it.
  const asideM = 2 * widthM + 2;
  pen.shadowOffsetX = asideM * pxPerM;
  for (const box of [...outer, ...walls, ...layout.furniture, person]) {
    for (const [castM, blurM, colour] of [
      [0.3 * box.heightM, 0.24, "#54341848"],
      [0, 0.12, "#54341840"],
    ] as const) {
      pen.shadowBlur = blurM * pxPerM;
      pen.shadowColor = colour;
      const cast = {
        x: box.x + castM / 2 - asideM,
        y: box.y,
        widthM: box.widthM + castM,
        depthM: box.depthM,
      };
      fill(pen, "#000", cast, 0.02, 0.06);
    }
  }
  pen.shadowColor = "transparent";
}

/** Writes each room's name on its most open stretch of floor. */
function names(pen: Pen, { rooms, furniture, walls, person }: Layout, pxPerM: number): void {
  const obstacles: Area[] = [...furniture, ...walls, { ...person, widthM: 1, depthM: 2 }];
  // A name is wide, and what stands to its south hides it.
  const gap = (spot: Point, { x, y, widthM, depthM }: Area): number =>
    Math.max(Math.abs(spot.x - x) - widthM / 2 - 0.6, Math.abs(spot.y - 0.25 - y) - depthM / 2);
  const clearance = (spot: Point): number => Math.min(...obstacles.map((obstacle) => gap(spot, obstacle)));
  pen.font = `600 ${0.18 * pxPerM}px "Inter Variable", sans-serif`;
  pen.letterSpacing = `${0.05 * pxPerM}px`;
  pen.textAlign = "center";
  pen.fillStyle = "#5f452b80";
  for (const room of rooms) {
    const spots = [0.15, 0.3, 0.45, 0.6].flatMap((north) =>
      [0.25, 0.4, 0.55, 0.72].map((east) => ({
        x: room.x + (east - 0.5) * room.widthM,
        y: room.y + (north - 0.5) * room.depthM,
      })),
    );
    const [spot = room] = spots.sort((a, b) => clearance(b) - clearance(a));
    pen.save();
    pen.transform(1 / pxPerM, 0, 0, -1 / pxPerM, spot.x, spot.y);
    pen.fillText(room.label.toUpperCase(), 0, 0, 0.45 * room.widthM * pxPerM);
    pen.restore();
  }
}

/** The floor, with its boards, tiles, rugs, shadows and room names in one picture. */
export function floorModel(layout: Layout): Mesh {
  const { widthM, depthM } = layout;
  const pxPerM = TEXTURE_PX / Math.max(widthM, depthM);
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(widthM * pxPerM);
  canvas.height = Math.round(depthM * pxPerM);
  // The hint keeps the canvas off the graphics card, where an emulated blur would take seconds.
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (pen) {
    pen.setTransform(pxPerM, 0, 0, -pxPerM, 0, canvas.height);
    planks(pen, layout);
    for (const room of layout.rooms) lookUp(FLOORING, room.label)?.(pen, room);
    rugs(pen, layout);
    shadows(pen, layout, pxPerM);
    names(pen, layout, pxPerM);
  }
  const map = new CanvasTexture(canvas);
  map.generateMipmaps = false;
  map.minFilter = LinearFilter;
  const geometry = new PlaneGeometry(widthM, depthM).translate(widthM / 2, depthM / 2, 0);
  return new Mesh(geometry, pictured(map));
}
