import { expect, test } from "vitest";
import { configOf } from "../app/config.ts";
import { recommend } from "../diagnostics/speed.ts";
import { planFor } from "./profile.ts";

test.each([
  [4, 2e9, "small"],
  [4, 8e9, "two-cores"],
  [16, 32e9, "laptop"],
])("%d cores and %d bytes take the %s profile", (cores, bytes, profile) => {
  expect(planFor(configOf(), cores, bytes).profile).toBe(profile);
});

test("the recommended profile follows the measured time, within the memory", () => {
  expect(recommend("two-cores", 200, 16e9)).toBe("laptop");
  expect(recommend("two-cores", 600, 16e9)).toBe("two-cores");
  expect(recommend("laptop", 1800, 16e9)).toBe("two-cores");
  expect(recommend("two-cores", 250, 2e9)).toBe("small");
});
