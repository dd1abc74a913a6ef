import { expect, test } from "vitest";
import type { Topics } from "../../src/core/timeline.ts";
import type { PageEvent } from "../../src/server/protocol.ts";
import { MAX_ENTRIES } from "./chat.ts";
import { EMPTY_VIEW, fold, type SessionView } from "./fold.ts";
import { MAX_CHILDREN } from "./runs.ts";

type Fact = { [T in PageEvent["topic"]]: [T, Topics[T]] }[PageEvent["topic"]];

let seq = 0;

function frozen<T>(value: T): T {
  if (typeof value !== "object" || value === null || Object.isFrozen(value)) return value;
  for (const part of Object.values(value)) frozen(part);
  return Object.freeze(value);
}

/** Every view is frozen on the way, so a fold that changed one would throw. */
function after(facts: Fact[], from = EMPTY_VIEW): SessionView {
  const events = facts.map(([topic, data]) => ({ topic, data, seq: ++seq, source: "", at: 0, seenAt: 0 }));
  return (events as PageEvent[]).reduce((view, event) => fold(frozen(view), event), from);
}

const turn = (id: string, text: string, mode: "spoken" | "typed" = "spoken") => ({
  id,
  text,
  mode,
  confidence: 1,
  startMs: 0,
  endMs: 0,
});
const run = (id: number, tool: string, parent?: number) =>
  ({ id, tool, parent, args: {}, actor: "brain", claims: [] }) as const;
const DONE = { outcome: { status: "succeeded", value: 1 }, startMs: 100, endMs: 350 } as const;

test("the person's words grow as a draft, and become a turn with its timing", () => {
  const speaking = after([
    ["speech.changed", { speaking: true }],
    ["speech.partial", { text: "bring" }],
  ]);
  expect(speaking.draft).toBe("bring");
  expect(after([["turn.proposed", turn("a", "bring me")]], speaking).draft).toBe("bring me");
  expect(after([["turn.committed", turn("t", "hi", "typed")]], speaking).draft).toBe("bring");

  const stages = { pauseMs: 1, recogniseMs: 2, thinkMs: 3, synthesiseMs: 4, holdMs: 0 };
  const view = after(
    [
      ["turn.committed", turn("a", "bring me that")],
      ["reply.decided", { turnId: "a", kind: "task", via: "recall" }],
      ["turn.timed", { turnId: "a", totalMs: 10, stages }],
    ],
    speaking,
  );
  expect(view.draft).toBeUndefined();
  expect(view.chat).toMatchObject([
    { turn: { text: "bring me that" }, via: "recall", timing: { totalMs: 10, stages } },
  ]);
});

test.each<Fact>([
  ["speech.changed", { speaking: false }],
  ["audio.closed", {}],
])("%s leaves no draft of a sound that was no turn", (...ending) => {
  const late: Fact = ["speech.partial", { text: "uh" }];
  expect(after([["speech.changed", { speaking: true }], ending, late]).draft).toBeUndefined();
});

test("speaking after one reply leaves it whole, and during another sets the unheard text apart", () => {
  const midway = after([
    ["voice.clause", { runId: 1, text: "Hello.", durationMs: 1 }],
    ["voice.ended", { runId: 1, text: "Hello.", heard: "Hello." }],
    ["turn.committed", turn("a", "what is there?")],
    ["voice.clause", { runId: 2, text: "A cup,", durationMs: 1 }],
    ["voice.clause", { runId: 2, text: "a red plate,", durationMs: 1 }],
  ]);
  expect(midway.chat.at(-1)).toMatchObject({ heard: "A cup, a red plate,", unheard: "" });

  const cut: Fact = [
    "voice.ended",
    { runId: 2, text: "A cup,\n a red plate, and a fork.", heard: "A cup, a red" },
  ];
  expect(after([["turn.committed", turn("b", "wait")], cut], midway).chat).toMatchObject([
    { heard: "Hello.", unheard: "" },
    { kind: "person" },
    { heard: "A cup, a red", unheard: "plate, and a fork." },
    { kind: "person" },
  ]);
});

test("calls nest under their parents, and speech makes no card", () => {
  const view = after([
    ["run.requested", run(1, "fetch")],
    ["run.started", run(1, "fetch")],
    ["run.requested", run(2, "say", 1)],
    ["run.requested", run(3, "pick", 1)],
    ["run.requested", run(4, "go", 3)],
    ["run.progressed", { id: 3, fraction: 0.5 }],
    ["run.ended", { ...run(4, "go", 3), ...DONE }],
  ]);
  const go = { tool: "go", durationMs: 250, outcome: { status: "succeeded" } };
  expect(view.chat).toMatchObject([
    { run: { started: true, children: [{ tool: "pick", progress: 0.5, children: [go] }] } },
  ]);
});

test("an announcement goes before the call that it announces, and a report after", () => {
  const { chat } = after([
    ["run.requested", run(2, "fetch")],
    ["voice.clause", { runId: 1, text: "Getting it.", durationMs: 1 }],
    ["voice.clause", { runId: 3, text: "Here you are.", durationMs: 1 }],
  ]);
  expect(chat).toMatchObject([{ heard: "Getting it." }, { kind: "run" }, { heard: "Here you are." }]);
});

test("an ending whose start and parent were forgotten still makes a card", () => {
  expect(after([["run.ended", { ...run(9, "go", 8), ...DONE }]]).chat).toMatchObject([
    { run: { id: 9, durationMs: 250 } },
  ]);
});

test("halts and faults are in the chat, and other events leave it untouched", () => {
  const view = after([
    ["halt.changed", { halted: true, reason: "button" }],
    ["fault", { part: "voice", message: "died" }],
  ]);
  expect(view).toMatchObject({ halted: true, chat: [{ kind: "halt" }, { kind: "fault", message: "died" }] });
  const later = after(
    [
      ["gaze.rested", { target: "cup", via: "pointer" }],
      ["status.changed", { status: "acting" }],
    ],
    view,
  );
  expect(later).toMatchObject({ gaze: "cup", status: "acting" });
  expect(later.chat).toBe(view.chat);
});

test("the chat and each card stay bounded", () => {
  const many = (make: (n: number) => Fact): Fact[] => Array.from({ length: 1000 }, (_, n) => make(n + 2));
  const { chat } = after([
    ...many((n) => ["turn.committed", turn(`${n}`, "hi")]),
    ["run.requested", run(1, "patrol")],
    ...many((n) => ["run.requested", run(n, "go", 1)]),
  ]);
  expect(chat).toHaveLength(MAX_ENTRIES);
  expect(chat.at(-1)).toHaveProperty("run.children.length", MAX_CHILDREN);
});
