import { symlinkSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../test/support/files.ts";
import { scan } from "./scan.ts";

async function scanned(root: string, ...named: string[]) {
  const { files, notes } = await scan(named.length > 0 ? named.map((name) => join(root, name)) : [root], ":memory:");
  const leftOut = Object.fromEntries(notes.map(({ code, values }) => [code, values?.names]));
  return { files: files.map(({ path }) => relative(root, path)), leftOut };
}

const PROJECT = {
  ".git/HEAD": "",
  ".gitignore": "private/\n*.local.md\n",
  "docs/.gitignore": "!shared.local.md\n",
  "docs/guide.md": "Guide",
  "docs/mine.local.md": "Mine",
  "docs/shared.local.md": "Shared",
  "private/pay.md": "Pay",
};

test("a folder's .gitignore files are heeded, the innermost last, and what they list is named", async () => {
  const root = folder(PROJECT);
  expect(await scanned(root)).toEqual({
    files: ["docs/guide.md", "docs/shared.local.md"],
    leftOut: { files_ignored: [`${basename(root)}/docs/mine.local.md`, `${basename(root)}/private`] },
  });
});

test("a folder inside a repository inherits its rules, and an ignored path is read when it is named", async () => {
  const root = folder(PROJECT);
  expect((await scanned(root, "docs")).leftOut).toEqual({ files_ignored: ["docs/mine.local.md"] });
  expect(await scanned(root, "docs", "docs/mine.local.md", "private")).toEqual({
    files: ["docs/guide.md", "docs/shared.local.md", "docs/mine.local.md", "private/pay.md"],
    leftOut: {},
  });
});

test("a link gives nothing that the folder would not, unless it is named", async () => {
  const root = folder({ "docs/guide.md": "Guide", "docs/.env": "KEY=1", "elsewhere/pay.md": "Pay" });
  const targets = { "again.md": "guide.md", "env.md": ".env", out: "../elsewhere" };
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, join(root, "docs", name));
  expect(await scanned(root, "docs")).toEqual({
    files: ["docs/guide.md"],
    leftOut: { links_left_out: ["docs/env.md", "docs/out"] },
  });
  expect((await scanned(root, "docs/out")).files).toEqual(["docs/out/pay.md"]);
});
