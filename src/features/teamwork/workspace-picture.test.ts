import { expect, test } from "vitest";
import { startBare } from "../../../test/support/arm.ts";
import { startPlanServer } from "../../../test/support/plan-server.ts";
import { scratchFile } from "../../../test/support/team.ts";
import { decodeJpeg } from "../../io/image-file.ts";
import { SHOWN } from "../../storage/recording/format.ts";
import { pictureAt } from "../../storage/recording/media.ts";
import { withRecording } from "../../storage/recording.ts";
import { renderBoard } from "./workspace-picture.ts";

const ORDER = { first: "paracetamol", second: "aspirin" };
const TEAM = { variant: "v2", serverModel: "tuned", planMs: 60_000 } as const;

const bytesOf = (url: string): Buffer => Buffer.from(url.split(",")[1], "base64");

/** How many pixels are a strong red, and the size of the box round them. */
async function redIn(url: string) {
  const { rgb, width, height } = await decodeJpeg(bytesOf(url), 1024);
  const red = Array.from({ length: width * height }, (_, at) => at).filter(
    (at) => rgb[3 * at] > 200 && rgb[3 * at + 1] < 90 && rgb[3 * at + 2] < 90,
  );
  const span = (values: number[]): number => Math.max(...values) - Math.min(...values);
  return {
    count: red.length,
    wide: span(red.map((at) => at % width)),
    tall: span(red.map((at) => at / width)),
  };
}

test.each([
  { name: "workbench", skills: "workbench", task: "medication", images: true, video: true },
  { name: "table", task: "medication", images: true, video: false },
  { name: "kitchen", task: "cooking", images: true, video: true },
  { name: "table", task: "medication", images: false, video: true },
])(
  "a planner's server gets the $name if it sees ($images), and a recording keeps it with consent ($video)",
  async ({ skills, task, images, video }) => {
    const { url, pictures } = await startPlanServer("arm fine");
    const file = scratchFile("session.mcap");
    const { session, clock, all } = await startBare(
      { brain: { server: { url, model: "chat", images } }, arm: { skills }, team: { ...TEAM, task } },
      { record: { file, consent: { video } } },
    );
    await clock.sleep(200);
    const briefed = Promise.withResolvers();
    session.timeline.on("plan.briefed", briefed.resolve, new AbortController().signal);
    session.call(...(task === "cooking" ? ["cook", { order: "onion-soup" }] : ["fill_order", ORDER]));
    await clock.hold(briefed.promise);
    await session.stop();
    expect(pictures).toHaveLength(Number(images));
    expect(all("plan.pictured").map((picture) => picture.url)).toEqual(pictures);
    // The paracetamol, or the tomatoes.
    for (const picture of pictures) expect((await redIn(picture)).count).toBeGreaterThan(500);
    const kept = await withRecording(file, (recording) => pictureAt(recording, SHOWN, clock.now()));
    expect(kept).toEqual(video ? pictures.map(bytesOf)[0] : undefined);
  },
);

test("the workbench shows a bottle upright, fallen, or hidden by the card, whatever its name", async () => {
  const { session, clock, until } = await startBare({ arm: { skills: "workbench" }, team: { planMs: 0 } });
  await clock.sleep(200);
  const board = session.timeline.latest("board.changed").data;
  const posed = () => session.timeline.latest("workbench.posed").data.solids;
  const upright = await redIn(await renderBoard(board, posed()));
  expect(upright.tall).toBeGreaterThan(1.3 * upright.wide);

  const lying = posed().map((solid) =>
    solid.thing === "paracetamol" ? { ...solid, axes: [0, 0, 1, 0, 1, 0, -1, 0, 0] } : solid,
  );
  const things = board.things.map((thing) => ({ ...thing, label: `</text>&"\u0007${thing.label}` }));
  const fallen = await redIn(await renderBoard({ ...board, things }, lying));
  expect(fallen.wide).toBeGreaterThan(1.3 * fallen.tall);

  const { length } = posed();
  session.timeline.publish("board.played", { disturb: "hidden" });
  session.call("pick_up", { object: "paracetamol" });
  await until(() => posed().length > length);
  expect((await redIn(await renderBoard(board, posed()))).count).toBeLessThan(upright.count / 2);
});
