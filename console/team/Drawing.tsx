import type { Mark } from "../../src/contracts/teamwork.ts";
import type { Point } from "../../src/math/geometry.ts";

/** From one point towards another, stopping `shortM` before it. */
function Arrow({
  from,
  to,
  shortM,
  headM,
  dashed,
}: {
  from: Point;
  to: Point;
  shortM: number;
  headM: number;
  dashed?: boolean;
}) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - shortM;
  if (length < 2 * headM) return null;
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <g className="mark-arrow" transform={`translate(${from.x} ${from.y}) rotate(${degrees})`}>
      <path
        d={`M${dashed ? shortM : 0} 0H${length - headM}`}
        strokeDasharray={dashed ? `${headM / 2}` : undefined}
      />
      <path d={`M${length} 0l${-headM} ${headM / 2}v${-headM}z`} data-head />
    </g>
  );
}

/** The overlay, in the workspace's metres: each step's box, the robot's approach, and the way on to the target. */
export function Drawing({ marks, widthM }: { marks: readonly Mark[]; widthM: number }) {
  const lineM = widthM / 200;
  return marks.map(({ role, at, sizeM, from, to }) => {
    // The two boxes differ in size, so that both show when they are on one thing.
    const sideM = sizeM * (role === "human" ? 0.92 : 1.06);
    const arrow = { shortM: 0.72 * sideM, headM: 5 * lineM };
    return (
      <g key={role} className="mark" data-role={role} strokeWidth={lineM}>
        <rect x={at.x - sideM / 2} y={at.y - sideM / 2} width={sideM} height={sideM} rx={sideM / 8} />
        {from && <Arrow {...arrow} from={from} to={at} />}
        {to && <Arrow {...arrow} from={at} to={to} dashed />}
      </g>
    );
  });
}
