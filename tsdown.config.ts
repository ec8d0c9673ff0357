import { defineConfig } from "tsdown";

const BROWSERS = ["chrome123", "firefox120", "safari17.5"];

export default defineConfig([
  {
    // Threads and child processes are entries too; `builtFile` finds them at run time.
    entry: {
      index: "src/index.ts",
      cli: "src/cli/main.ts",
      "sql-process": "src/analysis/sql/process.ts",
      "index-thread": "src/search/local/index-thread.ts",
    },
    copy: [{ from: "src/analysis/python/*.py", to: "dist/python" }],
    platform: "node",
    target: "node20",
    fixedExtension: false,
    dts: process.env.URATORI_SKIP_TYPES ? false : { entry: "src/index.ts" },
  },
  {
    // What `renderHtml` inlines in a saved report.
    name: "report",
    entry: { "report-client": "src/report/view/client.ts", report: "src/report/styles/report.css" },
    platform: "browser",
    target: BROWSERS,
    minify: true,
    css: { splitting: true, minify: true },
    dts: false,
  },
  {
    // What `uratori serve` sends to the browser.
    name: "web",
    entry: { app: "web/main.tsx", style: "web/styles/app.css" },
    outDir: "dist/web",
    copy: ["web/index.html", "web/icon.svg"],
    platform: "browser",
    target: BROWSERS,
    deps: { alwaysBundle: [/./], onlyBundle: false },
    minify: true,
    css: { splitting: true, minify: true },
    dts: false,
  },
]);
