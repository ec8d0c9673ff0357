import { defineConfig } from "tsdown";

export default defineConfig([
  {
    // Threads and child processes are entries too; `builtFile` finds them at run time.
    entry: {
      index: "src/index.ts",
      cli: "src/cli/main.ts",
      "index-thread": "src/search/local/index-thread.ts",
    },
    platform: "node",
    target: "node20",
    fixedExtension: false,
    dts: process.env.URATORI_SKIP_TYPES ? false : { entry: "src/index.ts" },
  },
]);
