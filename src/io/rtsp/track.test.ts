import { expect, test } from "vitest";
import { createVirtualClock } from "../../core/clock.ts";
import { createClockAlignment } from "../clock-alignment.ts";
import { createTrack } from "./track.ts";

function rtp(stamp: number): Buffer {
  const packet = Buffer.from("80630001000000000000000178", "hex");
  packet.writeUInt32BE(stamp, 4);
  return packet;
}

function senderReport(unixS: number, stamp: number): Buffer {
  const packet = Buffer.concat([Buffer.from("80c80006", "hex"), Buffer.alloc(24)]);
  packet.writeUInt32BE(unixS + 2_208_988_800, 8);
  packet.writeUInt32BE(stamp, 16);
  return packet;
}

test("a report dates the packets before it, across a wrap of the RTP time", async () => {
  const clock = createVirtualClock();
  const track = createTrack(90_000, clock, createClockAlignment());
  await clock.sleep(700);
  expect(track.read(rtp(2 ** 32 - 9000))?.ms).toBe(0);
  await clock.sleep(200);
  expect(track.read(rtp(9000))?.ms).toBe(200);
  expect(track.captured(0)).toBeUndefined();

  await clock.sleep(100);
  track.readReports(senderReport(50, 81_000));
  expect(track.captured(0)).toEqual({ at: 0, deviceMs: 49_000 });
  expect(track.captured(200)).toEqual({ at: 200, deviceMs: 49_200 });
});

test("a sender that never reports is timed by its arrivals", async () => {
  const clock = createVirtualClock();
  const track = createTrack(90_000, clock, createClockAlignment());
  await clock.sleep(30);
  track.read(rtp(0));
  await clock.sleep(9000);
  expect(track.captured(8000)?.at).toBe(8030);
});

test("contributors, an extension and padding are not payload", () => {
  const track = createTrack(90_000, createVirtualClock(), createClockAlignment());
  const packet = Buffer.from(
    "b1e300010000000000000001" + "00000002" + "bede0001aaaaaaaa" + "6869" + "0002",
    "hex",
  );
  expect(track.read(packet)).toEqual({ payload: Buffer.from("hi"), marker: true, ms: 0 });
});
