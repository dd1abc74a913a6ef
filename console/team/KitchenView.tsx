import type { KeyboardEvent } from "react";
import type { Cell, KEYS, KitchenBoard, KitchenItem } from "../../src/contracts/boards.ts";
import { useClient } from "../context.ts";

const PRESSES: Record<string, (typeof KEYS)[number]> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  Space: "interact",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};
const STOCK: Record<string, KitchenItem> = {
  O: { name: "onion" },
  T: { name: "tomato" },
  D: { name: "dish" },
};
const HEAP = [
  [-0.17, 0.12],
  [0.17, 0.12],
  [0, -0.16],
] as const;

function Item({ item, inPot }: { item: KitchenItem; inPot?: boolean }) {
  if (item.name !== "soup")
    return <circle className="food" data-food={item.name} r={item.name === "dish" ? 0.22 : 0.15} />;
  const cooked = item.tick < 0 ? 0 : Math.min(1, item.tick / item.cookTicks);
  return (
    <>
      {!inPot && <circle className="food" data-food="dish" r={0.24} />}
      {item.ingredients.map((name, index) => (
        <circle
          key={index}
          className="food"
          data-food={name}
          r={0.09}
          cx={(HEAP[index]?.[0] ?? 0) * 0.65}
          cy={(HEAP[index]?.[1] ?? 0) * 0.65}
        />
      ))}
      {inPot && item.tick >= 0 && (
        <circle
          className="cooked"
          data-ready={cooked === 1}
          r={0.35}
          pathLength={1}
          strokeDasharray={`${cooked} 1`}
        />
      )}
    </>
  );
}

function Tile({ tile, item, label }: { tile: string; item?: KitchenItem; label?: string }) {
  const stock = STOCK[tile];
  return (
    <>
      <rect className="tile" data-tile={tile} x={-0.48} y={-0.48} width={0.96} height={0.96} rx={0.08} />
      {tile === "P" && <circle className="pot" r={0.3} />}
      {stock &&
        HEAP.map(([x, y]) => (
          <g key={x} transform={`translate(${x} ${y - 0.07}) scale(0.85)`}>
            <Item item={stock} />
          </g>
        ))}
      {tile === "S" && <path className="bell" d="M-0.28 0.1a0.28 0.28 0 0 1 0.56 0z" />}
      {item && <Item item={item} inPot={tile === "P"} />}
      {label && <text transform="translate(0 0.44) scale(0.01)">{label}</text>}
    </>
  );
}

const centre = ([x, y]: Cell): string => `translate(${x + 0.5}px, ${y + 0.5}px)`;

/** The kitchen from above. The person's cook follows the keyboard while this has the focus. */
export function KitchenView({
  board: { widthM, depthM, terrain, items, players, labels },
}: {
  board: KitchenBoard;
}) {
  const { words, send } = useClient();
  const cells = terrain.flatMap((row, y) => [...row].map((tile, x) => ({ tile, cell: [x, y] as Cell })));

  function onKeyDown(event: KeyboardEvent): void {
    const key = event.altKey || event.ctrlKey || event.metaKey ? undefined : PRESSES[event.code];
    if (!key) return;
    event.preventDefault();
    send({ type: "play", move: { key } });
  }

  return (
    <div
      className="kitchen"
      role="application"
      aria-label={words("kitchen")}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is played by the keyboard
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <svg viewBox={`0 0 ${widthM} ${depthM}`} aria-hidden="true">
        {cells.map(({ tile, cell }) => (
          <g key={cell.join()} style={{ transform: centre(cell) }}>
            <Tile
              tile={tile}
              item={items[cell.join()]}
              label={tile !== "X" || items[cell.join()] ? labels[cell.join()] : undefined}
            />
          </g>
        ))}
        {players.map(({ position, orientation: [dx, dy], held }, index) => (
          <g
            key={index === 0 ? "robot" : "you"}
            className="cook"
            data-hand={index === 0 ? "robot" : "person"}
            style={{ transform: centre(position) }}
          >
            <circle r={0.11} cx={0.3 * dx} cy={0.3 * dy} />
            <circle r={0.3} />
            <text transform="translate(0 0.05) scale(0.01)">{words(index === 0 ? "robot" : "you")}</text>
            {held && (
              <g transform={`translate(${0.36 * dx} ${0.36 * dy})`}>
                <Item item={held} />
              </g>
            )}
          </g>
        ))}
      </svg>
    </div>
  );
}
