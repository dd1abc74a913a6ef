import { expect, test } from "vitest";
import { ModelLoading } from "../contracts/models.ts";
import { soonOrLater } from "./background-model.ts";

test("a slow model is loaded once, holds nobody up, and is given once it is there", async () => {
  const loading = Promise.withResolvers<string>();
  let loads = 0;
  const model = soonOrLater(() => {
    loads++;
    return loading.promise;
  }, 0);
  expect(loads).toBe(0);
  await expect(model()).rejects.toThrow(ModelLoading);
  await expect(model()).rejects.toThrow(ModelLoading);
  loading.resolve("weights");
  expect([await model(), loads]).toEqual(["weights", 1]);
});
