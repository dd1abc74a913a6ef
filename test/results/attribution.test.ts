import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Intervention } from "../../src/contracts/desk.ts";
import { exportRecording } from "../../src/research/recording/export.ts";
import { readCoded } from "../../src/research/recording/sources.ts";
import { readStudyData } from "../../src/research/study/folder.ts";
import { studyResults } from "../../src/research/study/report.ts";
import { readRecording } from "../../src/storage/recording.ts";
import { startStudy } from "../study/running.ts";
import { layOut, SMALL } from "../study/support.ts";

test("what the desk or the script puts in is the participant's in no export and no measure", async () => {
  const study = await startStudy(
    layOut({
      ...SMALL,
      tasks: [{ ...SMALL.tasks[0], request: "Scripted words?" }],
      measures: { areas: { cup: ["red-cup"] } },
    }),
  );
  await study.admit();
  const session = await study.begin();
  async function use(act: Intervention): Promise<void> {
    session?.timeline.publish("desk.used", act);
    await expect
      .poll(() => session?.timeline.latest("status.changed")?.data.status, { timeout: 20_000 })
      .not.toBe("thinking");
  }
  await use({ type: "inject", kind: "words", text: "Planted words?" });
  await use({ type: "inject", kind: "gaze", text: "red-cup" });
  await use({ type: "inject", kind: "touch", text: "head" });
  await use({ type: "mode", mode: "wizard", on: true });
  await use({ type: "mode", mode: "transcripts", on: true });
  await study.takePart({ type: "say", text: "Own word" });
  const id = session?.timeline.latest("desk.changed")?.data.heldTurns[0]?.id ?? "";
  await use({ type: "correct", id, text: "Own words" });
  await study.finish();

  const [file, folder] = [join(study.folder, "P01/trial-1-1.mcap"), join(study.home, "export")];
  await exportRecording(file, { folder });
  const read = (name: string): string => readFileSync(join(folder, name), "utf8");
  expect(read("transcript.txt").match(/(?<=\] )(?!robot).*/g)).toEqual([
    "experimenter (typed): Scripted words?",
    "experimenter (typed): Planted words?",
    "person (corrected): Own words",
  ]);
  expect(read("transcript.vtt").match(/<v person>.*/g)).toEqual(["<v person>Own words"]);
  expect(read("speech.csv").match(/.*,person,.*/g)).toEqual([
    expect.stringMatching(/^P01\/trial-1-1,.*Own words/),
  ]);
  expect(/TIER_ID="person">(.*?)<\/TIER>/s.exec(read("annotations.eaf"))?.[1]?.match(/\w+ words/g)).toEqual([
    "Own words",
  ]);
  expect(read("gaze.csv")).not.toContain("red-cup");
  expect(read("moments.csv")).not.toContain("touch.felt");
  expect((await readCoded(file, [])).items).toHaveLength(1);
  expect(await readRecording(file, ["turn.timed"])).not.toEqual([]);
  const { rows } = await studyResults(readStudyData(study.folder));
  const values = rows.find(({ trial }) => trial?.number === 1)?.values;
  expect(values).toMatchObject({ turns: 1, questions: 0, replyMs: null });
  expect(values?.["lookS.cup"] ?? 0).toBe(0);
});
