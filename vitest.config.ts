import { defineConfig } from "vitest/config";

// Files named *.models.test.ts load real models, and two at once would starve each other of cores.
export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: "logic",
          include: ["{src,test,bench,console,examples}/**/*.test.ts"],
          exclude: ["**/*.models.test.ts", "**/node_modules/**"],
          testTimeout: 30_000,
          sequence: { groupOrder: 0 },
        },
      },
      {
        test: {
          name: "models",
          include: ["{src,test,bench,console,examples}/**/*.models.test.ts"],
          fileParallelism: false,
          testTimeout: 240_000,
          hookTimeout: 600_000,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
