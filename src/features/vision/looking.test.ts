import { describe, expect, it } from "vitest";
import { call, type RigOptions, startRig, words } from "../../../test/support/rig.ts";
import { blankFrame, show, thing } from "../../../test/support/sights.ts";
import { ModelLoading } from "../../contracts/models.ts";
import { reportCamera } from "../../contracts/rosters.ts";
import type { Entity } from "../../contracts/world.ts";
import { after } from "../../core/clock.ts";
import type { Part } from "../../core/part.ts";
import { promptFor } from "../../models/chat/prompt.ts";

/** Ten frames a second, each 400 ms old when it arrives. */
const camera: Part = {
  name: "camera",
  start({ clock, timeline, signal }) {
    reportCamera(timeline, { camera: "front", mount: "room", status: "live" });
    const frame = blankFrame("front");
    const next = () => {
      timeline.publish("camera.framed", frame, { at: clock.now() - 400 });
      after(clock, 100, next, signal);
    };
    next();
  },
};
const [ball, tub] = [thing("ball-1", [60, 200, 80, 80]), thing("tub-1", [460, 200, 160, 120], "blue")];

async function withCamera(options: RigOptions = {}) {
  const inspectedAt: number[] = [];
  const rig = await startRig({
    preset: "pan-camera",
    parts: [camera],
    ...options,
    sight: {
      async inspect(_frame, atMs) {
        inspectedAt.push(atMs);
        return { objects: [ball, tub], caption: "A ball and a tub." };
      },
      ...options.sight,
    },
  });
  return { ...rig, inspectedAt };
}

describe("in the simulator", () => {
  it("looks left, and tells only of what is there", async () => {
    const rig = await startRig({ preset: "pan-camera" });
    await rig.ask("look left and tell me what you see");
    expect(rig.said()).toEqual(["Looking left.", "I can see the blue book and the plant."]);
  });

  it("keeps a picture under its label while the head moves on", async () => {
    const rig = await startRig({ preset: "pan-camera" });
    await rig.ask("look right and take a picture called corner");
    await rig.ask("look ahead");
    await rig.ask("what's in the picture called corner");
    expect(rig.said().at(-1)).toBe("I can see the bottle and the keys.");
    await rig.ask("what's in the picture called spare");
    expect(rig.said().at(-1)).toBe("I have no picture called spare.");
  });

  it("looks round for a thing that it has not seen, and says so if it is not there", async () => {
    const rig = await startRig({
      preset: "pan-camera",
      model: ({ text }) => (text ? [call("find", { object: text.replace("find ", "") })] : []),
    });
    expect(await rig.session.call("find", { object: "the keys" }).done).toMatchObject({
      value: { object: "keys" },
    });
    await rig.ask("find the umbrella");
    expect(rig.said().at(-1)).toBe("I looked round, but I couldn't see the umbrella.");
  });

  it("nods or shakes its head at a named thing, and only names a thing when nothing was asked for", async () => {
    const rig = await startRig({ preset: "gaze-guide" });
    rig.look("sponge");
    await rig.ask("this one?");
    await rig.ask("is this the tin can?");
    await rig.ask("is this a sponge?");
    expect(rig.said()).toEqual([
      "That's the sponge.",
      "No, that's the sponge. The tin can is on the shelf.",
      "Yes, that's the sponge.",
    ]);
    expect(
      rig
        .all("run.ended")
        .filter(({ parent }) => parent)
        .map(({ tool }) => tool),
    ).toEqual(["shake_head", "nod"]);
  });

  it("learns a name for what is looked at, and forgets it", async () => {
    const rig = await startRig({ sight: { taughtAs: async () => undefined } });
    rig.look("blue-cup");
    await rig.ask("this is my lucky charm");
    expect(rig.said()).toEqual(["Shall I learn to call the blue cup the lucky charm?"]);
    rig.look("book");
    await rig.ask("yes");
    rig.look(null);
    await rig.ask("bring me my lucky charm");
    expect(rig.simulator.whereIs()["blue-cup"]).toBe("person");
    await rig.ask("forget my lucky charm");
    await rig.ask("no");
    expect(rig.session.world.get("blue-cup")?.aliases).toContain("lucky charm");
    await rig.ask("forget my lucky charm");
    await rig.ask("yes");
    expect(rig.said().at(-1)).toBe("I've forgotten the lucky charm.");
    expect(rig.session.world.get("blue-cup")?.aliases).toEqual(["mug"]);
  });
});

describe("through a camera", () => {
  it("analyses a frame taken after the head came to rest", async () => {
    const rig = await withCamera();
    await rig.ask("take a picture");
    await rig.ask("look left and tell me what you see");
    const turned = rig.all("run.ended").find(({ tool }) => tool === "turn_head");
    expect(rig.inspectedAt).toHaveLength(1);
    expect(rig.inspectedAt[0]).toBeGreaterThanOrEqual(turned?.endMs ?? Infinity);
    const analysed = rig.all("run.ended").find(({ tool }) => tool === "analyse");
    expect(analysed?.outcome).toMatchObject({ value: { objects: [{ id: "ball-1" }] } });
  });

  it("gives each picture of a scan to a model that sees", async () => {
    const rig = await withCamera({ sees: true, model: () => [words("A tidy room.")] });
    await rig.ask("scan the room");
    expect(rig.said().at(-1)).toBe("A tidy room.");
    const urls = ["data:320x480", "data:320x480", "data:640x480"];
    expect(rig.all("brain.told").at(-1)?.images).toEqual(urls);
    const sent = promptFor(rig.requests.at(-1) as never);
    expect(sent.at(-2)?.role).toBe("tool");
    expect(JSON.stringify(sent.at(-1))).toContain('<picture>left</picture>"},{"type":"file"');
  });

  it("lets a model that does not see act on the detections, but add no words", async () => {
    const rig = await withCamera({
      model: ({ text, history }) =>
        text
          ? [call("analyse")]
          : JSON.stringify(history).includes("nod")
            ? []
            : [words("There is a unicorn."), call("nod")],
    });
    await rig.ask("nod if the room is untidy");
    expect(rig.said()).toContain("A ball and a tub.");
    expect(rig.said().join()).not.toContain("unicorn");
    expect(rig.requests.some(({ images }) => images)).toBe(false);
  });

  it("searches for a name only when the live view does not show it", async () => {
    const searched: string[] = [];
    const rig = await withCamera({
      sight: { search: async (_frame, _at, name) => (searched.push(name) ? [] : []) },
    });
    show(rig.timeline, [ball, tub], undefined, "front");
    await rig.ask("can you see the ball?");
    await rig.ask("can you see my stapler?");
    expect(rig.said()).toEqual(["Yes. The red ball is on the left.", "I can't see the stapler."]);
    expect(searched).toEqual(["stapler"]);
  });

  it.each([undefined, "pan-camera"] as const)(
    "does not call a thing missing before it can search (%s)",
    async (preset) => {
      const rig = await withCamera({ preset, sight: { search: () => Promise.reject(new ModelLoading()) } });
      expect(await rig.session.call("find", { object: "my stapler" }).done).toMatchObject({
        status: "failed",
        reason: expect.stringMatching(/still loading what I need to look for the stapler/),
      });
    },
  );

  it("looks where it last saw a thing before it looks round", async () => {
    const rig = await withCamera({ turnsCamera: true, sight: { search: async () => [] } });
    show(rig.timeline, [ball], undefined, "front");
    const seen = rig.session.world.get("ball-1") as Required<Entity>;
    const hidden = { ...seen, towards: { x: 1, y: 1, z: 1 }, looks: { ...seen.looks, inView: false } };
    rig.timeline.publish("objects.seen", { entities: [hidden], inspected: [], simulated: false });
    await rig.session.call("find", { object: "ball-1" }).done;
    expect(rig.all("run.ended").find(({ parent }) => parent)?.tool).toBe("look_at");
  });

  it("tells colour, shape and size, and compares", async () => {
    const rig = await withCamera();
    show(rig.timeline, [ball, tub], undefined, "front");
    for (const text of [
      "what colour is the tub",
      "what shape is it",
      "which is bigger, the ball or the tub?",
    ])
      await rig.ask(text);
    expect(rig.said()).toEqual([
      "The tub is blue.",
      "The tub looks round.",
      "From here, the blue tub looks bigger than the red ball.",
    ]);
  });

  it("says when the camera sends nothing", async () => {
    const rig = await startRig({ preset: "pan-camera" });
    reportCamera(rig.timeline, { camera: "front", mount: "room", status: "live" });
    await rig.ask("what do you see");
    expect(rig.said()).toEqual(["My camera isn't sending me any pictures."]);
  });
});

it("drops a forgotten person from what the brain is told", async () => {
  const rig = await startRig();
  await rig.ask("Visitor Seven's hat is nice");
  await rig.ask("the weather is fine");
  rig.timeline.publish("person.forgotten", { name: "visitor seven", ids: [] });
  await rig.ask("anything else");
  const told = JSON.stringify(rig.requests.at(-1)?.history);
  expect(told).toContain("weather");
  expect(told).not.toContain("Seven");
});
