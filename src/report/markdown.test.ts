import { expect, test } from "vitest";
import { sketch } from "../../test/support/report.ts";
import { renderMarkdown } from "./markdown.ts";

test("a partial report says so under its title, and why", () => {
  const gaps = [
    { code: "page_unread", message: "One page was not read." },
    { code: "budget", message: "The *limit* was reached." },
  ];
  const { result } = sketch("# Ferries\n\n⟦They float.⟧");
  expect(renderMarkdown({ ...result, status: "partial", gaps })).toBe(
    "# Ferries\n\n> **Partial**\n>\n> - The \\*limit\\* was reached.\n\nThey float.\n",
  );
  expect(renderMarkdown({ ...result, status: "complete" })).toBe("# Ferries\n\nThey float.\n");
});

test.each([
  [20, true],
  [2, false],
])("a report with %i sentences a section has contents: %s", (sentences, hasContents) => {
  const sections = ["Costs & fares", "航路", "Crew", "Piers", "Outlook"].map(
    (title) => `## ${title}\n\n${"⟦It floats.⟧ ".repeat(sentences)}`,
  );
  const markdown = renderMarkdown(sketch(`# Ferries\n\n${sections.join("\n\n")}`).result);
  expect(markdown.includes("- [Costs & fares](#costs--fares)\n- [航路](#航路)")).toBe(hasContents);
});
