import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { configOf } from "../../app/config.ts";
import { InputError } from "../../core/errors.ts";
import { findFaces, openPeople } from "./faces.ts";

const picture = { width: 1, height: 1, rgb: new Uint8Array(3) };
let folder: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "people-"));
  vi.stubEnv("RAPPORT_HOME", folder);
  vi.stubEnv("RAPPORT_CACHE", folder);
});
afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function scopeWith(faces?: string) {
  return {
    config: configOf({ offline: true, models: { faces } }),
    signal: new AbortController().signal,
    onNotice: vi.fn(),
  };
}

it("says once that there is no face model, and creates no database", async () => {
  const scope = scopeWith();
  expect([await findFaces(picture, scope), await findFaces(picture, scope)]).toEqual([[], []]);
  expect(scope.onNotice).toHaveBeenCalledExactlyOnceWith(expect.stringContaining("Faces are not looked for"));
  expect(readdirSync(folder)).not.toContain("rapport.sqlite");
});

it("does not go on without a face model once somebody is enrolled", async () => {
  await openPeople().add({ name: "Ada", model: "any", embeddings: [Float32Array.of(1)], at: 0 });
  await expect(findFaces(picture, scopeWith())).rejects.toThrow(/a folder of face models/);
});

it("names the file that a chosen folder lacks", async () => {
  await expect(findFaces(picture, scopeWith(folder))).rejects.toThrow(/yunet.* does not exist/);
});

it("takes damaged weights for bad input", async () => {
  for (const file of ["face_detection_yunet_2023mar.onnx", "face_recognition_sface_2021dec.onnx"]) {
    writeFileSync(join(folder, file), "damaged");
  }
  await expect(findFaces(picture, scopeWith(folder))).rejects.toThrow(InputError);
});
