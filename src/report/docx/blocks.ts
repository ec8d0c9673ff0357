import {
  BookmarkEnd,
  BookmarkStart,
  BorderStyle,
  type IParagraphOptions,
  Paragraph,
  type ParagraphChild,
  Tab,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
} from "docx";
import type { Heading, List, Table as MarkdownTable, RootContent } from "mdast";
import { columnsOf } from "../../text/lines.ts";
import { alignmentsOf, claimOf, plainText } from "../content/manuscript.ts";
import { type DocxDraft, newList } from "./draft.ts";
import { inline, verdictOf, words } from "./inline.ts";
import { COLOURS, INDENT, RULE, TEXT_WIDTH } from "./styles.ts";

export type Block = Paragraph | Table;

/** How paragraphs look inside a quotation or a list. */
interface Setting {
  paragraph?: IParagraphOptions;
  listDepth: number;
}

const NO_RULE = { style: BorderStyle.NONE, size: 0 };

// In twentieths of a point.
const CELL_MARGIN = 110;
const LETTER_WIDTH = 125;
/** A longer word, such as an address, may break. */
const LONGEST_WORD = 20;

/** Each column gets room for its longest word or figure. What is left is shared by their longest cells, damped. */
function columnWidths(table: MarkdownTable, columns: number): number[] {
  const longest = (texts: string[]): number => texts.reduce((most, text) => Math.max(most, columnsOf(text)), 4);
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const cells = Array.from({ length: columns }, (_, column) =>
    table.children.flatMap((row) => row.children[column] ?? []).map(plainText),
  );
  const needs = cells.map((texts) => {
    const word = longest(texts.flatMap((text) => text.split(/[\s\u3000-\uffef]/)));
    return 2 * CELL_MARGIN + LETTER_WIDTH * Math.min(word, LONGEST_WORD);
  });
  const weights = cells.map((texts) => Math.min(longest(texts), 80) ** 0.75);
  const spare = TEXT_WIDTH - sum(needs);
  const shares = spare >= 0 ? weights : needs;
  return needs.map((need, at) => Math.floor(need + (spare * (shares[at] ?? 0)) / sum(shares)));
}

function tableOf(draft: DocxDraft, table: MarkdownTable): Block[] {
  const alignments = alignmentsOf(table);
  const widths = columnWidths(table, alignments.length);
  const rows = table.children.map((row, index) => {
    const isHeader = index === 0;
    const children = alignments.map((alignment, column) => {
      const cell = row.children[column];
      const verdict = column === alignments.length - 1 ? verdictOf(draft, claimOf(draft, row)) : [];
      const text = [...(cell ? inline(draft, cell) : []), ...verdict];
      return new TableCell({
        width: { size: widths[column] ?? 0, type: WidthType.DXA },
        shading: isHeader ? { fill: COLOURS.shade } : undefined,
        children: [new Paragraph({ style: isHeader ? "TableHeading" : "TableText", alignment, children: text })],
      });
    });
    return new TableRow({ tableHeader: isHeader || undefined, cantSplit: true, children });
  });
  return [
    new Table({
      rows,
      columnWidths: widths,
      layout: TableLayoutType.FIXED,
      width: { size: TEXT_WIDTH, type: WidthType.DXA },
      margins: { top: 60, bottom: 60, left: CELL_MARGIN, right: CELL_MARGIN },
      borders: {
        top: RULE,
        bottom: RULE,
        insideHorizontal: RULE,
        left: NO_RULE,
        right: NO_RULE,
        insideVertical: NO_RULE,
      },
    }),
    // A table has no spacing of its own, and two in a row would merge.
    new Paragraph({ style: "TableText" }),
  ];
}

function listOf(draft: DocxDraft, list: List, { listDepth }: Setting): Block[] {
  const level = Math.min(listDepth, 8);
  const numbering = { reference: newList(draft, list.ordered ? (list.start ?? 1) : undefined), level };
  const continued = { style: "ListParagraph", indent: { left: INDENT * (level + 1) } };
  return list.children.flatMap(({ checked, children }) => {
    const [first] = children;
    const line = first?.type === "paragraph" ? first : undefined;
    const box = typeof checked === "boolean" ? [words(checked ? "☑ " : "☐ ")] : [];
    return [
      new Paragraph({ numbering, children: [...box, ...(line ? inline(draft, line) : [])] }),
      ...blocksOf(draft, children.slice(line ? 1 : 0), { paragraph: continued, listDepth: listDepth + 1 }),
    ];
  });
}

/** A heading's words, which the table of contents may link to. */
function bookmarked(draft: DocxDraft, heading: Heading): ParagraphChild[] {
  const place = draft.contents.findIndex((entry) => entry.heading === heading);
  const anchor = draft.contents[place]?.anchor;
  // Footnotes' bookmarks take their own numbers as ids.
  const id = draft.notes.size + place + 1;
  const children = inline(draft, heading);
  return anchor ? [new BookmarkStart(anchor, id), ...children, new BookmarkEnd(id)] : children;
}

function blockOf(draft: DocxDraft, node: RootContent, setting: Setting): Block[] {
  switch (node.type) {
    case "paragraph": {
      const look = node.children[0]?.type === "image" ? { style: "Caption", keepLines: true } : setting.paragraph;
      return [new Paragraph({ ...look, children: inline(draft, node) })];
    }
    case "heading": {
      // The title has a style of its own, so the sections under it are Word's first level.
      const level = Math.max(1, node.depth - 1);
      return [new Paragraph({ style: `Heading${level}`, children: bookmarked(draft, node) })];
    }
    case "list":
      return listOf(draft, node, setting);
    case "table":
      return tableOf(draft, node);
    case "blockquote":
      return blocksOf(draft, node.children, { ...setting, paragraph: { style: "Quote" } });
    case "thematicBreak":
      return [new Paragraph({ border: { bottom: RULE } })];
    case "html":
    case "code": {
      const lines = node.value.split(/\r?\n/).map((line, index) => words(line, { break: index > 0 ? 1 : 0 }));
      return [new Paragraph({ style: "Code", children: [...lines, ...verdictOf(draft, claimOf(draft, node))] })];
    }
    case "footnoteDefinition": {
      if (draft.listsSources) return [];
      // Where the notes are the text's only references, they are listed again, under Word's numbers.
      const label = words(`[${draft.noteNumbers.get(node.identifier) ?? node.label}]`);
      const tab = new TextRun({ children: [new Tab()] });
      const [first, ...rest] = node.children;
      const line = first?.type === "paragraph" ? inline(draft, first) : [];
      const paragraph = { style: "Reference", indent: { left: INDENT } };
      return [
        new Paragraph({
          style: "Reference",
          indent: { left: INDENT, hanging: INDENT },
          children: [label, tab, ...line],
        }),
        ...blocksOf(draft, first?.type === "paragraph" ? rest : node.children, { paragraph, listDepth: 1 }),
      ];
    }
    default:
      return [];
  }
}

export function blocksOf(
  draft: DocxDraft,
  nodes: readonly RootContent[],
  setting: Setting = { listDepth: 0 },
): Block[] {
  return nodes.flatMap((node) => blockOf(draft, node, setting));
}
