// A robot of your own. List this file under `modules` in rapport.yaml, and say "go to the oven".
import { type Driver, type DriverSetup, defineRobot, type Reporter, type Velocity } from "rapport";

function connect({ clock }: DriverSetup): Driver {
  // These stand for your motor controller, which must stop by itself when the commands stop coming.
  let pose = { x: 0, y: 0, yawRad: 0 };
  let command: (Velocity & { untilMs: number }) | undefined;
  function drive(velocity?: Velocity): void {
    command = velocity && { ...velocity, untilMs: clock.now() + 300 };
  }
  async function roll(report: Reporter, signal: AbortSignal): Promise<void> {
    for (; !signal.aborted; await clock.sleep(20)) {
      if (!command || clock.now() > command.untilMs) continue;
      const [metres, yawRad] = [0.02 * command.forwardMps, pose.yawRad + 0.02 * command.turnRadPerS];
      pose = { x: pose.x + metres * Math.cos(yawRad), y: pose.y + metres * Math.sin(yawRad), yawRad };
      report.moved();
    }
  }
  const stop = (): void => drive(undefined);
  return {
    name: "trolley",
    fullDuplex: true,
    base: { holonomic: false, maxSpeedMps: 0.5, maxTurnRadPerS: 1, pose: () => pose, drive, stop },
    start: ({ signal }, report) => void roll(report, signal),
    halt: stop,
    close: async () => stop(),
  };
}

// Rapport adds `go`, `move` and `turn`, with their limits, arrival and cancelling.
export default defineRobot(connect, { places: { door: { x: 0, y: 0 }, oven: { x: 2, y: 1, yawDeg: 90 } } });
