import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { LAYOUT } from "../../src/bodies/kitchen/layout.ts";
import { facing, stepTowards } from "../../src/bodies/kitchen/routes.ts";
import type { Cell, KitchenBoard } from "../../src/contracts/boards.ts";
import { startPlanServer } from "../support/plan-server.ts";
import { scratchFile } from "../support/team.ts";
import { expectAccessible } from "./accessible.ts";
import { lacksChromium, launchChromium } from "./chromium.ts";
import { type Rapport, startRapport } from "./rapport.ts";
import { PATIENCE, visit } from "./visitor.ts";

const ARROWS: Record<string, string> = {
  "0,-1": "ArrowUp",
  "0,1": "ArrowDown",
  "-1,0": "ArrowLeft",
  "1,0": "ArrowRight",
};

async function say(page: Page, text: string): Promise<void> {
  await page.locator("#message").fill(text);
  await page.locator("#message").press("Enter");
}

/** Walks the person's cook to a station by the keyboard, and uses it. */
async function use(page: Page, rapport: Rapport, label: string): Promise<void> {
  const board = () => rapport.all("board.changed").at(-1) as KitchenBoard;
  const [place = ""] = Object.entries(board().labels).find(([, name]) => name === label) ?? [];
  const station = place.split(",").map(Number) as Cell;
  const layout = LAYOUT.parse({ grid: board().terrain });
  const before = board().players[1]?.held?.name;
  const press = async () => {
    const [robot, own] = board().players;
    if (!robot || !own || own.held?.name !== before) return true;
    const towards = facing(own.position, station);
    const way = towards ?? stepTowards(layout, own.position, station, robot.position);
    await page.keyboard.press(
      towards?.join() === own.orientation.join() ? "Space" : (ARROWS[`${way}`] ?? ""),
    );
    return false;
  };
  // One key to a tick of the game, and time to see what it did.
  await expect.poll(press, { ...PATIENCE, interval: 400 }).toBe(true);
}

describe.skipIf(lacksChromium())("shared tasks in the console", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());

  async function open(task: string, ...flags: string[]) {
    const rapport = await startRapport(0, ["--task", task, ...flags]);
    onTestFinished(() => rapport.stop());
    const page = await visit(browser, rapport);
    return { rapport, page, plan: page.getByRole("region", { name: "The plan" }) };
  }

  test("an order is filled, and the projector draws on the calibrated table", async () => {
    const { rapport, page, plan } = await open("medication");
    const projector = await visit(
      browser,
      { ...rapport, url: `${rapport.url}/overlay` },
      { viewport: { width: 1000, height: 600 } },
    );
    await projector.getByRole("button", { name: /^Corner 1/ }).hover();
    await projector.mouse.down();
    await projector.mouse.move(300, 60);
    await projector.mouse.up();
    await projector.getByRole("button", { name: "Done" }).click();
    await projector.reload();

    await say(page, "fill an order for the aspirin and the paracetamol");
    await projector.getByText("Robot: Pick the aspirin from shelf 1").waitFor();
    // The aspirin is near the far left corner, which was moved to x = 300.
    const box = await projector.locator(".mark[data-role=robot] rect").boundingBox();
    expect(box?.x).toBeGreaterThan(280);
    expect(box?.x).toBeLessThan(350);

    await page.getByRole("button", { name: "Pick up paracetamol" }).click();
    await page.getByRole("button", { name: "Put it down on labelling station" }).click();
    for (const name of ["paracetamol", "aspirin"]) {
      const label = page.getByRole("button", { name: `Label ${name}` });
      await label.click();
      await label.waitFor({ state: "detached" });
    }
    for (const name of ["paracetamol", "aspirin"])
      await plan
        .getByRole("listitem")
        .filter({ hasText: `label of the ${name}` })
        .getByRole("button", { name: "Right" })
        .click();
    await plan.getByRole("status").getByText("Done").waitFor();
    const board = rapport.all("board.changed").at(-1);
    const ready = board?.kind === "table" ? board.things.filter(({ at }) => at === "ready-area") : [];
    expect(ready.map(({ id, marks }) => `${id} ${marks}`)).toEqual([
      "aspirin labelled",
      "paracetamol labelled",
    ]);
    await expectAccessible(page, "table");
    await expectAccessible(projector, "overlay");
  });

  test("the workbench is drawn, and its arm asks when a bottle is hidden", async () => {
    const { rapport, page } = await open("medication", "--skills", "workbench");
    const view = page.getByRole("img", { name: /two arms and head/ });
    const atRest = await view.screenshot();
    await page.getByRole("button", { name: "Hidden" }).click();
    await page.getByRole("button", { name: "Hidden", pressed: true }).waitFor();
    await say(page, "fill an order for the aspirin and the paracetamol");
    const doubt = page.getByRole("alert").filter({ hasText: /the aspirin.* Shall I go on/ });
    await doubt.getByRole("button", { name: "No" }).click();
    await expect
      .poll(() => rapport.all("run.ended").map(({ outcome }) => outcome.reason), PATIENCE)
      .toContain("I'll leave it there.");
    expect((await view.screenshot()).equals(atRest)).toBe(false);
    expect(rapport.all("fault")).toEqual([]);
    await expectAccessible(page, "workbench");
  });

  test("the picture that a planner was given can be opened", async () => {
    const { url } = await startPlanServer("arm fine");
    const settings = { brain: { server: { url, model: "chat", images: true } }, team: { planMs: 60_000 } };
    const { page, plan } = await open(
      "cooking",
      "--config",
      scratchFile("own.yaml", JSON.stringify(settings)),
    );
    await say(page, "make the onion soup");
    await plan.getByRole("button", { name: "What the planner saw" }).click();
    const picture = plan.getByRole("img", { name: "What the planner saw" });
    await expect
      .poll(() => picture.evaluate((image: HTMLImageElement) => image.naturalWidth), PATIENCE)
      .toBe(768);
  });

  test("a soup is cooked, with the person on the keyboard", async () => {
    const { rapport, page, plan } = await open("cooking");
    await say(page, "make the mixed soup");
    await page.getByRole("application").click();
    await use(page, rapport, "tomato box 2");
    const asked = () =>
      rapport
        .all("plan.changed")
        .at(-1)
        ?.steps.find(({ source }) => source === "person")?.target;
    await expect.poll(asked, PATIENCE).toMatch(/^pot-/);
    await use(page, rapport, asked()?.replace("-", " ") ?? "");
    // Out of the robot's way, whichever side it is on.
    for (const key of ["ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
    await plan.getByRole("status").getByText("Done").waitFor();
    await page.getByText("Score 20").waitFor();
    expect(rapport.all("fault")).toEqual([]);
    await expectAccessible(page, "kitchen");
  });
});
