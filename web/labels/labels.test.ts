import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtFile } from "../../src/core/built-file.ts";
import { ROLES, WORKFLOWS } from "../../src/core/choices.ts";
import { shapeOf } from "../../src/workflows/shape.ts";
import { ADVISED_CODES, advised, explained } from "./advice.ts";
import { en } from "./en.ts";
import { ja } from "./ja.ts";

/** The codes of each file of messages. The command's own never reach the page. */
const CODES = readdirSync("src", { recursive: true, encoding: "utf8" })
  .filter((name) => name.endsWith("messages.ts") && !name.startsWith("cli"))
  .map((name) => ({
    name,
    codes: [...readFileSync(`src/${name}`, "utf8").matchAll(/= message\b.*?\(\s*"(\w+)"/gs)].map(([, code]) => code),
  }));

test.for([en, ja])("every node and role has a name in $lang", async (labels) => {
  const nodes = (await Promise.all(WORKFLOWS.map(shapeOf))).flatMap((shape) => shape.nodes);
  expect(new Set(Object.keys(labels.nodes))).toEqual(new Set(nodes));
  expect(new Set(Object.keys(labels.roles))).toEqual(new Set(ROLES));
});

test.for(["advice", "reportFiles", "columnTypes"] as const)("both languages have the same %s", (group) => {
  expect(Object.keys(ja[group])).toEqual(Object.keys(en[group]));
});

test("the built page has every message, and nothing from Node", () => {
  const page = readFileSync(builtFile("web/app.js"), "utf8");
  const unloaded = CODES.filter(({ codes }) => codes.some((code) => !new RegExp(`\\(["\`]${code}["\`],`).test(page)));
  expect(CODES.flatMap(({ codes }) => codes).length).toBeGreaterThan(100);
  expect(
    unloaded.map(({ name }) => name),
    "to be imported by web/labels/messages.ts",
  ).toEqual([]);
  expect(page).not.toMatch(/["`]node:/);
});

test("advice is on messages that exist", () => {
  expect(CODES.flatMap(({ codes }) => codes)).toEqual(expect.arrayContaining(ADVISED_CODES));
});

test("a notice gets the page's language, and the page's advice on its cause", () => {
  const cause = { code: "scanned_file", message: "Use ocrmypdf.", values: { file: "a.pdf" } };
  const notice = { code: "file_skipped", message: "", values: { name: "a.pdf", cause } };
  expect(advised(notice, "ja").message).toMatch(/^a\.pdf を読み飛ばしました.*スキャン.*追加してください。$/);
  expect(advised({ code: "budget", message: "As stored." }, "ja").message).toBe("As stored.");
  expect(explained({ code: "storage", message: "In English." }, "ja")).toMatch(/^サーバーで問題が起きました。/);
});
