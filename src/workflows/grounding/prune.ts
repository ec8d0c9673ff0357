import type { Nodes, RootContent } from "mdast";
import { parseMarkdown } from "../../text/markdown.ts";
import type { Statement } from "../../verify/types.ts";

export type Range = [number, number];

function rangeOf(node: Nodes): Range {
  return [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
}

export function within([start, end]: Range, [from, to]: Range): boolean {
  return start >= from && end <= to;
}

/**
 * What must leave the draft along with the removed statements, so that the rest still reads: emptied paragraphs,
 * items, rows, tables and sections, a table whose header failed, and the line that introduced an emptied list.
 */
export function blocksToCut(draft: string, statements: readonly Statement[], removed: ReadonlySet<Statement>): Range[] {
  const inside = (node: Nodes): Statement[] => statements.filter(({ span }) => within(span, rangeOf(node)));

  function isEmptied(node: Nodes): boolean {
    if (node.type === "table") {
      const [header, ...rows] = node.children;
      return (header !== undefined && isEmptied(header)) || rows.every(isEmptied);
    }
    const own = inside(node);
    return own.length > 0 && own.every((statement) => removed.has(statement));
  }

  function emptiedAmong(nodes: readonly RootContent[]): Set<RootContent> {
    const gone = new Set(nodes.filter(isEmptied));
    // From the end, so that a section sees whether its subsections went.
    for (const [index, node] of [...nodes.entries()].reverse()) {
      const next = nodes[index + 1];
      const introduces =
        node.type === "paragraph" &&
        inside(node).length === 1 &&
        /[:：]\W*$/.test(draft.slice(...rangeOf(node)).slice(-8));
      if (introduces && next && gone.has(next)) gone.add(node);
      if (node.type !== "heading") continue;
      const end = nodes.findIndex((other, at) => at > index && other.type === "heading" && other.depth <= node.depth);
      const body = nodes.slice(index + 1, end < 0 ? undefined : end);
      if (body.every((other) => gone.has(other) || other.type === "thematicBreak")) gone.add(node);
    }
    return gone;
  }

  function wholeLines(node: Nodes): Range {
    const [start, end] = rangeOf(node);
    const lineStart = draft.slice(0, start).lastIndexOf("\n") + 1;
    return /^[\s>]*$/.test(draft.slice(lineStart, start)) ? [lineStart, Math.min(draft.length, end + 1)] : [start, end];
  }

  function cutsIn(nodes: readonly RootContent[]): Range[] {
    const gone = emptiedAmong(nodes);
    return nodes.flatMap((node) => {
      if (gone.has(node)) return [wholeLines(node)];
      const holdsBlocks =
        node.type === "list" || node.type === "listItem" || node.type === "blockquote" || node.type === "table";
      return holdsBlocks ? cutsIn(node.children) : [];
    });
  }

  return cutsIn(parseMarkdown(draft).children);
}
