import { spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  statSync,
  symlinkSync,
  watch,
  writeFileSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { encodeJpeg } from "../../../src/io/image-file.ts";
import { lacks } from "../../support/senses.ts";
import { scratchFile } from "../../support/team.ts";

export const lacksUtilLinux = (): boolean =>
  ["setpriv", "flock"].some((name) =>
    lacks(name, ["--version"], `The Pi's tests need util-linux's ${name}.`),
  );

/** Each chip's device, its driver and its channels, as the kernel names them. */
export const CHIPS = {
  pi4: ["fe20c000.pwm", "bcm2835-pwm", 2],
  pi5: ["1f00098000.pwm", "rpi-pwm", 4],
  fan: ["1f0009c000.pwm", "rpi-pwm", 4],
  pca9685: ["1-0040", "pca9685-pwm", 17],
  software: ["pwm_gpio@17", "pwm-gpio", 1],
} as const;

/** It holds a lock as libcamera does, and outlives its pipe as one that is stuck in the driver does. */
const RPICAM = `
echo $$ >> "$HERE/started"
echo "$@" > "$HERE/arguments"
[ -e "$HERE/unplugged" ] && { echo "ERROR: *** no cameras available ***" >&2; exit 255; }
exec 9> "$HERE/lock"
if ! flock -n 9; then
  echo "INFO Camera camera.cpp:1011 Pipeline handler in use by another process" >&2
  echo "ERROR: *** failed to acquire camera /base/soc/i2c0mux/i2c@1/imx219@10 ***" >&2
  exit 255
fi
trap '' PIPE
while [ -d "$HERE" ]; do cat "$HERE/frame.jpg" 9>&-; sleep 0.2 9>&- >&- 2>&-; done`;

/** A folder in place of /sys, and programs in place of the Pi's own. An exported channel appears a moment later. */
export async function startBoard(...chips: (keyof typeof CHIPS)[]) {
  const here = dirname(scratchFile("board"));
  const address = join(here, "class/pwm");
  const put = (path: string, text: string | Buffer, mode = 0o644): void => {
    mkdirSync(dirname(join(here, path)), { recursive: true });
    writeFileSync(join(here, path), text, { mode });
  };
  const get = (path: string): string =>
    existsSync(join(here, path)) ? readFileSync(join(here, path), "utf8") : "";
  const program = (name: string, script: string): void =>
    put(`bin/${name}`, `#!/bin/sh\nHERE='${here}'\n${script}\n`, 0o755);

  for (const [number, name] of chips.entries()) {
    const [device, driver, channels] = CHIPS[name];
    const chip = `class/pwm/pwmchip${number}`;
    put(`${chip}/npwm`, `${channels}\n`);
    put(`${chip}/export`, "");
    for (const folder of [`devices/${device}`, `drivers/${driver}`])
      mkdirSync(join(here, folder), { recursive: true });
    symlinkSync(join(here, "devices", device), join(here, chip, "device"));
    symlinkSync(join(here, "drivers", driver), join(here, "devices", device, "driver"));
    const watcher = watch(join(here, chip, "export"), () => {
      const own = `${chip}/pwm${get(`${chip}/export`)}`;
      if (own.endsWith("pwm") || existsSync(join(here, own))) return;
      for (const [file, text] of Object.entries({ polarity: "normal", period: 0, duty_cycle: 0, enable: 0 }))
        put(`${own}/${file}`, `${text}\n`);
    });
    onTestFinished(() => watcher.close());
  }

  put(
    "frame.jpg",
    await encodeJpeg({ width: 64, height: 64, rgb: new Uint8Array(64 * 64 * 3).fill(200) }, 64),
  );
  program("rpicam-vid", RPICAM);
  program("pinctrl", 'echo "$2: a3 pd | lo // GPIO$2 = PWM0_CHAN2"');
  program("vcgencmd", "echo throttled=0x0");
  vi.stubEnv("PATH", `${join(here, "bin")}${delimiter}${process.env.PATH}`);
  vi.stubEnv("RAPPORT_HOME", here);
  onTestFinished(() => void vi.unstubAllEnvs());

  return {
    here,
    put,
    get,
    program,
    body: { kind: "pi" as const, address },
    channel(chip: number, index: number) {
      const path = (file: string): string => `class/pwm/pwmchip${chip}/pwm${index}/${file}`;
      const [periodNs, pulseNs, enabled] = ["period", "duty_cycle", "enable"].map((file) =>
        Number(get(path(file))),
      );
      return { periodNs, pulseNs, enabled };
    },
    writtenAt: (chip: number, index: number): bigint[] =>
      ["period", "duty_cycle", "enable"].map(
        (file) => statSync(join(address, `pwmchip${chip}/pwm${index}`, file), { bigint: true }).mtimeNs,
      ),
    /** Gives the function that plugs it in again. */
    unplug(chip: number): () => void {
      const [plugged, away] = [join(address, `pwmchip${chip}`), join(here, "away")];
      renameSync(plugged, away);
      return () => renameSync(away, plugged);
    },
    cameraPids: (): number[] => get("started").split("\n").filter(Boolean).map(Number),
    isCameraFree: (): boolean => spawnSync("flock", ["-n", join(here, "lock"), "true"]).status === 0,
  };
}

/** One that has ended and that nobody has collected yet counts as gone. */
export function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
