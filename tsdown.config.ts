import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineConfig, type Rolldown, type UserConfig } from "tsdown";

const FOR_BROWSERS: UserConfig = {
  platform: "browser",
  target: ["chrome123", "firefox120", "safari17.5"],
  minify: true,
  css: { splitting: true, minify: true },
  checks: { pluginTimings: false },
  dts: false,
};

/** Ships the licences of the packages that are bundled. */
function licenses(fileName: string): Rolldown.Plugin {
  return {
    name: "licenses",
    generateBundle(_, bundle): void {
      const modules = Object.values(bundle).flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
      const folders = modules.flatMap(
        (id) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(id.replaceAll("\\", "/")) ?? [],
      );
      const texts = [...new Set(folders)].sort().flatMap((folder) =>
        readdirSync(folder)
          .filter((name) => /^licen[cs]e/i.test(name))
          .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, name), "utf8")}`),
      );
      if (texts.length > 0) this.emitFile({ type: "asset", fileName, source: texts.join("\n\n") });
    },
  };
}

/** A build whose chunks, with the `bundled` packages and their licences, go into their own folder. */
function forNode(folder: string, bundled: RegExp): UserConfig {
  return {
    platform: "node",
    target: "node20",
    fixedExtension: false,
    outputOptions: { chunkFileNames: `${folder}/[name]-[hash].js` },
    deps: { alwaysBundle: [bundled], onlyBundle: false },
    plugins: [licenses(`${folder}/licenses.txt`)],
    checks: { pluginTimings: false },
  };
}

export default defineConfig([
  {
    // The library shares LangChain and Zod with its caller, so it bundles only the Markdown parser's 150 small files.
    name: "library",
    entry: { index: "src/index.ts" },
    ...forNode("library", /^(micromark|mdast-util)/),
    dts: !process.env.URATORI_SKIP_TYPES,
  },
  {
    // The command shares nothing, and starts in half the time with its packages bundled.
    // Threads and child processes are entries too; `builtFile` finds them at run time.
    name: "command",
    entry: {
      cli: "src/cli/main.ts",
      "sql-process": "src/analysis/sql/process.ts",
      "encoder-process": "src/encoders/runtime/main.ts",
      "preview-thread": "src/agent/preview/thread.ts",
      "index-thread": "src/search/local/index-thread.ts",
    },
    copy: [{ from: "src/analysis/python/*.py", to: "dist/python" }],
    ...forNode(
      "command",
      /^(micromark|mdast-util|@langchain\/|zod|@hono\/zod|@asteasolutions\/|vega|preact|htmlparser2|fontkit|@stdlib\/|ml-)/,
    ),
    dts: false,
  },
  {
    // What `renderHtml` inlines in a saved report.
    name: "report",
    entry: { "report-client": "src/report/view/client.ts", report: "src/report/styles/report.css" },
    ...FOR_BROWSERS,
  },
  {
    // What `uratori serve` sends to the browser.
    name: "web",
    entry: { app: "web/main.tsx", style: "web/styles/app.css" },
    outDir: "dist/web",
    copy: ["web/index.html", "web/icon.svg"],
    ...FOR_BROWSERS,
    deps: { alwaysBundle: [/./], onlyBundle: false },
  },
]);
