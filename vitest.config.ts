import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{src,web,test,bench}/**/*.test.{ts,tsx}"],
    setupFiles: ["test/support/isolate.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
