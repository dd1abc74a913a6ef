import { expect, it } from "vitest";
import { type Claimant, createClaims } from "./claims.ts";

function setUp() {
  const claims = createClaims<Claimant>();
  const granted: string[] = [];
  function ask(
    name: string,
    wanted: string[],
    { parent, urgent = false }: { parent?: Claimant; urgent?: boolean } = {},
  ) {
    const run = { claims: wanted, parent };
    claims.request(run, urgent, () => granted.push(name));
    return run;
  }
  return { claims, granted, ask };
}

it("grants in order of asking, and lets only unrelated requests pass", () => {
  const { claims, granted, ask } = setUp();
  const drive = ask("drive", ["base"]);
  const pick = ask("pick", ["base", "arm"]);
  ask("wave", ["arm"]);
  ask("nod", ["head"]);
  expect(granted).toEqual(["drive", "nod"]);
  claims.release(drive);
  claims.release(pick);
  expect(granted).toEqual(["drive", "nod", "pick", "wave"]);
});

it("puts an urgent request first, and forgets one that leaves the queue", () => {
  const { claims, granted, ask } = setUp();
  const first = ask("first", ["base"]);
  claims.release(ask("left", ["base"]));
  ask("patient", ["base"]);
  const urgent = ask("urgent", ["base"], { urgent: true });
  claims.release(first);
  claims.release(urgent);
  expect(granted).toEqual(["first", "urgent", "patient"]);
});

it("lends a parent's claims to one child at a time, ahead of strangers", () => {
  const { claims, granted, ask } = setUp();
  const parent = ask("parent", ["base"]);
  ask("stranger", ["base"]);
  const elder = ask("elder", ["base"], { parent });
  ask("younger", ["base"], { parent });
  expect(granted).toEqual(["parent", "elder"]);
  claims.release(elder);
  expect(granted).toEqual(["parent", "elder", "younger"]);
});

it("sees a deadlock only when two families wait for each other", () => {
  const { claims, ask } = setUp();
  const driver = ask("driver", ["base"]);
  const looker = ask("looker", ["head"]);
  expect(claims.wouldDeadlock({ claims: ["base"], parent: looker })).toBe(false);
  ask("driver's child", ["head"], { parent: driver });
  expect(claims.wouldDeadlock({ claims: ["base"], parent: looker })).toBe(true);
  expect(claims.wouldDeadlock({ claims: ["base"] })).toBe(false);
});
