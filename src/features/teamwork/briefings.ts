// What a recording holds for planners to learn from.

import type { Topics } from "../../core/timeline.ts";
import { SHOWN } from "../../storage/recording/format.ts";
import { camerasOf, pictureAt } from "../../storage/recording/media.ts";
import { type RecordingFile, withRecording } from "../../storage/recording.ts";
import { stepLine } from "./proposal.ts";
import { renderBoard } from "./workspace-picture.ts";

export type Briefing = Topics["plan.briefed"] & {
  /** The steps that were left of the plan before. */
  replaced: string[];
  /** A JPEG data URL. */
  picture?: string;
};

export interface Lessons {
  briefings: Briefing[];
  /** One outside a shared task has no briefing, nor has one that was overtaken before its plan was made. */
  redirects: (Topics["redirect.made"] & { briefing?: Briefing })[];
}

/** When a planner was asked. */
interface Moment {
  atMs: number;
  replaced: string[];
  board?: Topics["board.changed"];
  shownMs?: number;
}

const TOPICS = [
  "plan.changed",
  "plan.briefed",
  "redirect.made",
  "board.changed",
  "plan.pictured",
  "picture.shown",
] as const;

/** What the planner was shown, or else what a camera saw then, or else a drawing of the simulated workspace. */
async function pictureOf(
  recording: RecordingFile,
  { atMs, shownMs, board }: Moment,
): Promise<string | undefined> {
  const camera = camerasOf(recording).find((name) => name !== SHOWN);
  const jpeg =
    (shownMs === undefined ? undefined : await pictureAt(recording, SHOWN, shownMs + 1)) ??
    (camera === undefined ? undefined : await pictureAt(recording, camera, atMs));
  return jpeg ? `data:image/jpeg;base64,${jpeg.toString("base64")}` : board && renderBoard(board);
}

export function lessonsIn(file: string, wantsPictures = false): Promise<Lessons> {
  return withRecording(file, async (recording) => {
    const lessons: Lessons = { briefings: [], redirects: [] };
    let board: Moment["board"];
    let left: string[] = [];
    let asked: Moment | undefined;
    let briefing: Briefing | undefined;
    for await (const { topic, data, at } of recording.events({ topics: TOPICS })) {
      if (topic === "board.changed") board = data;
      else if (topic === "plan.changed" && data.status === "planning") {
        asked = { atMs: at, replaced: left, board };
        briefing = undefined;
      } else if (topic === "plan.changed")
        left = data.steps.flatMap((step) => (step.status === "done" ? [] : stepLine(step.role, step)));
      else if (topic === "plan.briefed") {
        const picture = wantsPictures && asked ? await pictureOf(recording, asked) : undefined;
        briefing = { ...data, replaced: asked?.replaced ?? [], picture };
        lessons.briefings.push(briefing);
      } else if (topic === "redirect.made") {
        lessons.redirects.push({ ...data, briefing: data.job === undefined ? undefined : briefing });
        if (data.job !== undefined) briefing = undefined;
      } else if (asked) asked.shownMs = at;
    }
    return lessons;
  });
}
