import type { RootContent } from "mdast";
import { parseMarkdown } from "../../text/markdown.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { labelsIn } from "./messages.ts";

/** A writer's mark on an open point that the question asks for outright. A mere caveat has none. */
export const ASKED = "[asked]";

/** A draft without its marks, and the points that had one. */
export function takeAsked(draft: string): { draft: string; asked: string[] } {
  const asked = draft.split("\n").flatMap((line) => line.split(ASKED).slice(1, 2));
  return {
    draft: draft.replaceAll(`${ASKED} `, "").replaceAll(ASKED, ""),
    asked: asked.map((point) => stripCitations(point).trim()).filter(Boolean),
  };
}

/** Takes the list of what is not known out of a section, since the report has one such list. */
export function splitOpenPoints(draft: string, lang: string): { body: string; points: string[] } {
  const headings = parseMarkdown(draft).children.filter((node) => node.type === "heading");
  const start = (node?: RootContent): number => node?.position?.start.offset ?? draft.length;
  const end = (node?: RootContent): number => node?.position?.end.offset ?? draft.length;
  const label = labelsIn(lang).unknown.toLowerCase();
  const at = headings.findIndex((node) => draft.slice(start(node), end(node)).toLowerCase().includes(label));
  const [heading, next] = at < 0 ? [] : headings.slice(at);
  return {
    body: draft.slice(0, start(heading)) + draft.slice(start(next)),
    points: splitStatements(draft.slice(end(heading), start(next))).map(({ text }) => text),
  };
}
