import type { Nodes, RootContent } from "mdast";
import { parseMarkdown } from "../../text/markdown.ts";
import type { Statement } from "../../verify/types.ts";

type Range = [number, number];

function rangeOf(node: Nodes): Range {
  return [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
}

function within([start, end]: Range, [from, to]: Range): boolean {
  return start >= from && end <= to;
}

/**
 * What must leave the draft along with the removed statements, so that the rest still reads: emptied paragraphs,
 * items, rows, tables and sections, a table whose header failed, and the line that introduced an emptied list.
 */
function blocksToCut(draft: string, statements: readonly Statement[], removed: ReadonlySet<Statement>): Range[] {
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

/** The place of a statement in a text that has lost some. */
interface Slot {
  index: number;
  /** It was removed, or its block was. */
  goes: boolean;
  followsRemoval: boolean;
}

/** A slot for each statement, and between them what is left of the Markdown once the `removed` ones are gone. */
export function layOut(
  draft: string,
  statements: readonly Statement[],
  removed: ReadonlySet<Statement>,
): (string | Slot)[] {
  const cuts = blocksToCut(draft, statements, removed);
  const between = ([start, end]: Range): string =>
    cuts.reduceRight(
      (text, [from, to]) => text.slice(0, Math.max(0, from - start)) + text.slice(Math.max(0, to - start)),
      draft.slice(start, end),
    );

  const pieces: (string | Slot)[] = [];
  let [reached, followsRemoval, isAtStart] = [0, false, true];
  for (const [index, statement] of statements.entries()) {
    const { span } = statement;
    const gap = between([reached, span[0]]);
    const goes = removed.has(statement) || cuts.some((cut) => within(span, cut));
    // A removed sentence takes the space before it along, or at a paragraph's start the one after it.
    if (gap && !(/^ +$/.test(gap) && (goes || isAtStart))) {
      pieces.push(gap);
      isAtStart = /\s$/.test(gap);
    }
    pieces.push({ index, goes, followsRemoval });
    if (!goes) isAtStart = false;
    [reached, followsRemoval] = [span[1], goes];
  }
  return [...pieces, between([reached, draft.length])];
}
