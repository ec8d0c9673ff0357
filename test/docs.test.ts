import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { WORKFLOWS } from "../src/core/choices.ts";
import { shapeOf, toMermaid } from "../src/workflows/shape.ts";
import { agentWith } from "./support/agent.ts";

const ROOT = join(import.meta.dirname, "..");
const PAGES = ["", "docs", "examples"].flatMap((folder) =>
  readdirSync(join(ROOT, folder))
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(folder, name)),
);
const DIAGRAM = /(<!-- graph (\w+) -->\n)[\s\S]*?(<!-- \/graph -->)/g;

const read = (page: string) => readFileSync(join(ROOT, page), "utf8");
const prose = (page: string) =>
  read(page).replace(/^```[\s\S]*?^```|`[^`\n]*`/gm, (code) =>
    code.startsWith("```") ? "" : code.replace(/[`[\]]/g, ""),
  );

function anchorsIn(page: string) {
  const headings = [...prose(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\p{L}\p{N} _-]/gu, "").replaceAll(" ", "-"));
}

test.each(PAGES.filter((page) => read(page).match(DIAGRAM)))("the diagrams in %s are the real graphs", async (page) => {
  const drawn = new Map(await Promise.all(WORKFLOWS.map(async (name) => [name, toMermaid(await shapeOf(name))])));
  const text = read(page).replace(
    DIAGRAM,
    (_, open, name, close) => `${open}\`\`\`mermaid\n${drawn.get(name)}\n\`\`\`\n${close}`,
  );
  await expect(text).toMatchFileSnapshot(join(ROOT, page));
});

test.each(PAGES)("the links in %s lead somewhere", (page) => {
  const links = [...prose(page).matchAll(/\]\((?!https?:)([^)\s]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split("#");
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(join(ROOT, target)) || (anchor !== undefined && !anchorsIn(target).includes(anchor));
  });
  expect(broken).toEqual([]);
});

// A run that wanted an encoder would warn that they are off.
test.each(["README.md", "README.ja.md"])("the first command of %s is answered with no download", async (page) => {
  const [, question, docs] = /npm start -- research "(.+)" --docs (\S+)/.exec(read(page))!;
  const result = await agentWith({ docs: [join(ROOT, docs)], encoders: "off" }).research(question).result;
  expect([result.status, result.warnings]).toEqual(["complete", []]);
});
