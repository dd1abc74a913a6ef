import { drawKitchen } from "../../bodies/kitchen/picture.ts";
import { drawTable } from "../../bodies/table/picture.ts";
import type { KitchenBoard, Solid, TableBoard } from "../../contracts/boards.ts";
import type { Image } from "../../contracts/topics.ts";
import type { Scope } from "../../core/tool.ts";
import { renderSvg } from "../../io/image-file.ts";
import { type Phrases, phrase } from "../../language/phrases.ts";

/** The cooks are tagged with their roles, which are the same in every planner's reply. */
const COOKS = ["robot", "human"];

/** A simulated workspace as a JPEG data URL. */
export const renderBoard = (board: TableBoard | KitchenBoard, solids?: readonly Solid[]): Promise<string> =>
  renderSvg(board.kind === "table" ? drawTable(board, solids) : drawKitchen(board, COOKS));

/** What a live camera sees now, or else the simulated workspace, if there is one. */
export async function workspacePicture(scope: Scope, phrases: Phrases): Promise<Image | undefined> {
  const { timeline, clock } = scope;
  if (timeline.latest("cameras.changed")?.data.cameras.some(({ status }) => status === "live")) {
    const { status } = await scope.call("analyse").done;
    return status === "succeeded" ? timeline.latest("picture.shown")?.data : undefined;
  }
  const board = timeline.latest("board.changed")?.data;
  if (!board) return undefined;
  const url = await clock.hold(renderBoard(board, timeline.latest("workbench.posed")?.data.solids));
  return { label: phrase(phrases, "planner.picture"), url };
}
