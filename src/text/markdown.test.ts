import fc from "fast-check";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { expect, test } from "vitest";
import { parseMarkdown, parseMarkdownInTurns } from "./markdown.ts";
import { cutIntoPieces } from "./markdown-pieces.ts";

const FILLER = "The cars ran to their timetable. ".repeat(60).trim();
const BLOCKS = [
  `${FILLER} See [the Plan] and a note.[^1] Not a note.[^9]`,
  `## Fares\n\n- ${FILLER}\n- one[^b]\n- two\n\n  goes on\n\nThen prose.`,
  `> ${FILLER}\n> quoted`,
  `\`\`\`\n${FILLER}\n\n[^9]: code\n\n- not a list\n\`\`\``,
  `<!-- ${FILLER}\n\nstill a comment\n\n-->`,
  "| Year | Riders |\n|---|---|\n| 2022 | 238,400[^1] |",
  `1. ${FILLER}\n2. ${FILLER}\n3. last\n\nAfter.`,
];
const DEFINITIONS =
  "[^1]: Report\n[^b]: Letter\n\n    with a second paragraph\n\n[the plan]: https://example.com/plan\n";

test("a long text read in pieces gives the tree that it gives whole", () => {
  const texts = fc.array(fc.constantFrom(...BLOCKS), { minLength: 12, maxLength: 16 });
  fc.assert(
    fc.property(texts, (blocks) => {
      const text = [...blocks, DEFINITIONS].join("\n\n");
      const whole = fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
      const tree = (root: { children: unknown }) =>
        JSON.stringify(root.children, (key, value) => (key === "spread" ? undefined : value));
      expect(cutIntoPieces(text).pieces.length).toBeGreaterThan(1);
      expect(JSON.parse(tree(parseMarkdown(text)))).toEqual(JSON.parse(tree(whole)));
    }),
    { seed: 14, numRuns: 12 },
  );
});

test("reading a very long text can be stopped", async () => {
  const reading = parseMarkdownInTurns("> A quotation.\n\n".repeat(100_000), AbortSignal.timeout(1));
  await expect(reading).rejects.toMatchObject({ name: "TimeoutError" });
});
