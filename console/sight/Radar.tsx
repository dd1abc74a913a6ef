import type { PresentPerson } from "../../src/contracts/sight-topics.ts";
import { radians } from "../../src/math/space.ts";
import { useClient } from "../context.ts";

const REACH = 100;
const HALF_FAN_RAD = radians(50);
const LEAST_RANGE_M = 3;

/** The camera is at the origin, and looks up the page. */
const at = (radius: number, bearingRad: number): [x: number, y: number] => [
  -radius * Math.sin(bearingRad),
  -radius * Math.cos(bearingRad),
];
const arc = (radius: number): string =>
  `${at(radius, HALF_FAN_RAD)} A${radius},${radius} 0 0 1 ${at(radius, -HALF_FAN_RAD)}`;

/** One camera's people from above, each with the way that their head points. */
export function Radar({ camera, people }: { camera: string; people: readonly PresentPerson[] }) {
  const { words } = useClient();
  const stepM = Math.ceil(Math.max(LEAST_RANGE_M, ...people.map(({ distanceM }) => distanceM)) / 3);
  return (
    <svg className="radar" viewBox="-92 -108 184 118" role="img" aria-label={words("radar", { camera })}>
      <path className="radar-fan" d={`M0,0 L${arc(REACH)} Z`} />
      {[1, 2, 3].map((ring) => {
        const [x, y] = at((REACH * ring) / 3, -HALF_FAN_RAD);
        return (
          <g key={ring}>
            <path className="radar-ring" d={`M${arc((REACH * ring) / 3)}`} />
            <text className="radar-scale" x={x + 4} y={y + 11}>
              {words("metres", { value: ring * stepM })}
            </text>
          </g>
        );
      })}
      <rect className="radar-robot" x={-6} y={-5} width={12} height={10} rx={3.5} />
      {people.map(({ id, name, distanceM, bearingRad, head, lookingMs }) => {
        const [x, y] = at((REACH * distanceM) / (3 * stepM), bearingRad);
        const [dx, dy] = at(-14, bearingRad + head.yawRad);
        return (
          <g
            key={id}
            className="radar-person"
            data-looking={lookingMs > 0}
            transform={`translate(${x},${y})`}
          >
            <line x2={dx} y2={dy} />
            <circle r={5.5} />
            <text y={-9}>{[...(name ?? id)].slice(0, 12).join("")}</text>
          </g>
        );
      })}
    </svg>
  );
}
