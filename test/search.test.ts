import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { builtFile } from "../src/core/built-file.ts";
import { Uratori, UsageError } from "../src/index.ts";
import { folder } from "./support/files.ts";

function search(cwd: string, home: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, URATORI_HOME: home, URATORI_ENCODERS: "off" };
  return promisify(execFile)(process.execPath, [builtFile("cli.js"), "search", ...args], { cwd, env });
}

test("search shows each hit's place and best sentence, and names a skipped file on stderr", async () => {
  const cwd = folder({ "docs/ferry.md": "# Ferry\n\nIt is blue. The fare is 900 yen.", "docs/empty.txt": "" });
  const { stdout, stderr } = await search(cwd, folder(), "fare", "--docs", "docs");
  expect(stdout).toMatch(/^1\. Ferry\n {3}docs.ferry\.md, L3 \(match, score [\d.]+\)\n {3}The fare is 900 yen\.\n$/);
  expect(stderr).toContain("empty.txt");
});

test("six processes build and search one index at once", async () => {
  const notes = Array.from({ length: 400 }, (_, at) => [
    `${at}.md`,
    `Sailing ${at} was calm. ${"Gulls flew by. ".repeat(60)}`,
  ]);
  const [docs, home] = [folder(Object.fromEntries(notes)), folder()];
  const runs = await Promise.all(Array.from({ length: 6 }, () => search(docs, home, "399", "--docs", ".", "--json")));
  for (const { stdout } of runs) expect(JSON.parse(stdout)).toMatchObject([{ title: "399.md" }]);
});

test("the library searches in memory without writing, and refuses wrong usage", async () => {
  const docs = folder({ "a.md": "The fare is 900 yen.", "b.md": "The fare rose." });
  const agent = new Uratori({ docs: [docs], home: ":memory:" });
  onTestFinished(() => agent.close());
  expect(await agent.search("fare in yen", { top: 1 })).toMatchObject([{ text: "The fare is 900 yen." }]);
  expect([readdirSync(docs), readdirSync(".").includes(":memory:")]).toEqual([["a.md", "b.md"], false]);
  await expect(agent.search(" ")).rejects.toThrow(UsageError);
  await expect(agent.search("fare", { top: 0 })).rejects.toThrow(/top/);
});
