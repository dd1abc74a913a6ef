import { readFile } from "node:fs/promises";
import { pulseDefault, pulseDevices, type Side } from "./pulse.ts";

/** A microphone or a speaker, as ffmpeg is to open it. */
export interface Device {
  system: "pulse" | "alsa" | "coreaudio" | "dshow";
  name: string;
}

export const LIST_REMEDY = 'Run "rapport devices" to list them.';

async function alsaDevices(side: Side): Promise<string[]> {
  const list = await readFile("/proc/asound/pcm", "utf8").catch(() => "");
  const wanted = side === "source" ? "capture" : "playback";
  return [...list.matchAll(/^(\d+)-(\d+): ([^:]*):.*$/gm)]
    .filter(([line]) => line.includes(wanted))
    .map(([, card, device, about]) => `alsa:plughw:${Number(card)},${Number(device)}\t${about?.trim()}`);
}

/** What `audio.input` or `audio.output` can be set to on Linux. */
export async function listDevices(
  side: Side,
): Promise<{ name: string; about?: string; isDefault: boolean }[]> {
  const [pulse = [], usual, alsa] = await Promise.all([
    pulseDevices(side),
    pulseDefault(side),
    alsaDevices(side),
  ]);
  const lines = [...pulse.map((name) => `pulse:${name}`), ...alsa];
  return lines
    .map((line) => line.split("\t"))
    .map(([name = "", about]) => ({ name, about, isDefault: name === `pulse:${usual}` }));
}

/** `default` is settled here, once, so that a session never moves to another microphone by itself. */
export async function deviceFor(
  setting: string,
  side: Side,
  platform: string = process.platform,
): Promise<Device> {
  const [, system, name = setting] = /^(pulse|alsa|device):(.+)$/.exec(setting) ?? [];
  if (system === "pulse" || system === "alsa") return { system, name };
  if (platform === "darwin") return { system: "coreaudio", name };
  if (platform === "win32") return { system: "dshow", name };
  const usual = await pulseDefault(side);
  if (usual === undefined) return { system: "alsa", name };
  return { system: "pulse", name: name === "default" ? usual : name };
}

/** Small buffers, since each is time between the person and the robot. */
export function inputArgs({ system, name }: Device, channels: number): string[] {
  const args = {
    pulse: [
      "-f",
      "pulse",
      "-sample_rate",
      "16000",
      "-channels",
      `${channels}`,
      "-fragment_size",
      `${640 * channels}`,
      "-i",
      name,
    ],
    alsa: ["-f", "alsa", "-sample_rate", "16000", "-channels", `${channels}`, "-i", name],
    coreaudio: ["-f", "avfoundation", "-i", `none:${name}`],
    dshow: ["-f", "dshow", "-audio_buffer_size", "20", "-i", `audio=${name}`],
  };
  return ["-probesize", "32", "-analyzeduration", "1", ...args[system]];
}

export function outputArgs({ system, name }: Device): string[] | undefined {
  return {
    pulse: ["-f", "pulse", "-buffer_duration", "60", "-device", name, "Rapport"],
    alsa: ["-f", "alsa", name],
    coreaudio: ["-f", "audiotoolbox", ...(name === "default" ? [] : ["-audio_device_index", name]), "-"],
    dshow: undefined,
  }[system];
}
