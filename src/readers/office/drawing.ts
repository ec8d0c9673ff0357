import { format } from "numfmt";
import { type Counting, ListCounter, writeCount } from "../counters.ts";
import { equationSpan } from "../equations.ts";
import { childOf, childrenOf, descendantsOf, type Element, textWithin } from "../markup.ts";
import type { Paragraph, Part, TableCell, TablePart } from "../parts.ts";
import { type StyledSpan, webAddress } from "../spans.ts";
import type { Archive, Relations } from "../zip.ts";
import type { IsUnseen } from "./paint.ts";

// The Symbol font's signs that bear on a figure, by their places in it.
const SYMBOLS: Record<number, string> = {
  45: "−",
  68: "Δ",
  97: "α",
  98: "β",
  109: "μ",
  112: "π",
  115: "σ",
  163: "≤",
  174: "→",
  176: "°",
  177: "±",
  179: "≥",
  180: "×",
  184: "÷",
  185: "≠",
  187: "≈",
};
const COUNTINGS: [scheme: RegExp, counting: Counting][] = [
  [/^alphaLc/, "a"],
  [/^alphaUc/, "A"],
  [/^romanLc/, "i"],
  [/^romanUc/, "I"],
  [/^circleNum/, "①"],
  [/^arabicDb/, "１"],
  [/^ea1/, "一"],
];
const DEEPEST_LEVEL = 8;

/** A character that is given by its code in a font of symbols. */
export function symbolText(hex = "", font = ""): string {
  const code = Number.parseInt(hex, 16);
  if (code > 0xff && code < 0xe000) return String.fromCharCode(code);
  if (font !== "Symbol") return " ";
  return SYMBOLS[code & 0xff] ?? ((code & 0xff) < 0x40 ? String.fromCharCode(code & 0xff) : " ");
}

export function isTrue(attribute: string | undefined): boolean {
  return attribute === "1" || attribute === "true";
}

function spansOf(element: Element, relations: Relations, isUnseen?: IsUnseen): StyledSpan[] {
  if (element.name === "br") return [{ text: "\n" }];
  if (element.name === "oMath") return [equationSpan(element)];
  if (element.name === "Fallback") return [];
  if (element.name !== "r" && element.name !== "fld")
    return childrenOf(element).flatMap((child) => spansOf(child, relations, isUnseen));
  const properties = childOf(element, "rPr");
  const { strike = "noStrike", baseline = "0" } = properties?.attributes ?? {};
  const isClear = descendantsOf(childOf(properties, "solidFill"), "alpha").some(
    ({ attributes }) => attributes.val === "0",
  );
  const isUnpainted = (isClear || childOf(properties, "noFill")) && !childOf(properties, "ln", "solidFill");
  return [
    {
      text: textWithin(childOf(element, "t")),
      omitted: isUnpainted || isUnseen?.(element) ? "hidden" : strike === "noStrike" ? undefined : "struck",
      raised: Number.parseFloat(baseline) > 0,
      url: webAddress(relations.get(childOf(properties, "hlinkClick")?.attributes.id)),
    },
  ];
}

function writeNumber(count: number, scheme = ""): string {
  const number = writeCount(count, COUNTINGS.find(([pattern]) => pattern.test(scheme))?.[1]);
  if (scheme.endsWith("ParenBoth")) return `(${number})`;
  return number + (scheme.endsWith("ParenR") ? ")" : scheme.endsWith("Period") ? "." : "");
}

/** The paragraphs of a shape or a cell. */
export function textParts(body: Element | undefined, relations: Relations, isUnseen?: IsUnseen): Paragraph[] {
  const counter = new ListCounter();
  return childrenOf(body, "p").map((paragraph) => {
    const spans = spansOf(paragraph, relations, isUnseen);
    if (spans.length === 0) return { kind: "paragraph", spans };
    const properties = childOf(paragraph, "pPr");
    const numbering = childOf(properties, "buAutoNum")?.attributes;
    const level = Math.min(Math.abs(Number.parseInt(properties?.attributes.lvl ?? "", 10)) || 0, DEEPEST_LEVEL);
    // A paragraph with no number starts its level's count again.
    const count = counter.next(level, { startOf: () => 1, count: numbering ? undefined : 0 }).at(-1) ?? 1;
    const marker = numbering && writeNumber(count - 1 + Number(numbering.startAt ?? 1), numbering.type);
    return { kind: "paragraph", spans, marker };
  });
}

function tablePart(table: Element, relations: Relations, isUnseen?: IsUnseen): TablePart {
  const rows = childrenOf(table, "tr").map((row) =>
    childrenOf(row, "tc")
      .filter(({ attributes }) => !isTrue(attributes.hMerge) && !isTrue(attributes.vMerge))
      .map((cell) => ({
        parts: textParts(childOf(cell, "txBody"), relations, isUnseen),
        columns: Number(cell.attributes.gridSpan) || 1,
        rows: Number(cell.attributes.rowSpan) || 1,
      })),
  );
  return { kind: "table", rows };
}

/** The values that a chart saved for one of its series, by their places, as their format shows them. */
function pointsOf(source: Element | undefined, shownAs?: string): Map<string | undefined, string> {
  const pattern = shownAs ?? textWithin(descendantsOf(source, "formatCode")[0]);
  const [innermost = source] = descendantsOf(source, "lvl");
  const points = descendantsOf(innermost, "pt").map((point): [string | undefined, string] => {
    const text = textWithin(childOf(point, "v"));
    const isNumber = pattern && text && Number.isFinite(Number(text));
    return [point.attributes.idx, isNumber ? format(pattern, Number(text), { throws: false }) : text];
  });
  return new Map(points);
}

/** A chart is the table that it draws: a row for each category, a column for each series. */
function chartPart(chart: Element | undefined, relations: Relations): TablePart {
  const series = descendantsOf(chart, "ser");
  const categories = pointsOf(childrenOf(series[0], "cat", "xVal")[0]);
  const values = series.map((each) => {
    const labels = childOf(each, "dLbls", "numFmt")?.attributes;
    return pointsOf(childrenOf(each, "val", "yVal")[0], isTrue(labels?.sourceLinked) ? undefined : labels?.formatCode);
  });
  const names = series.map((each) => descendantsOf(childOf(each, "tx"), "v").map(textWithin).join(" "));
  const rows = [
    ["", ...names],
    ...[...categories].map(([at, name]) => [name, ...values.map((points) => points.get(at) ?? "")]),
  ];
  const toCell = (text: string, isHeader: boolean): TableCell => ({
    parts: [{ kind: "paragraph", spans: [{ text }] }],
    columns: 1,
    rows: 1,
    isHeader,
  });
  return {
    kind: "table",
    rows: rows.map((row, at) => row.map((text) => toCell(text, at === 0))),
    caption: descendantsOf(chart, "title").flatMap((title) => [...spansOf(title, relations), { text: " " }]),
  };
}

/** What a frame holds, in a Word file or on a slide: a table, a chart or a diagram. */
export function graphicParts(
  graphic: Element | undefined,
  archive: Archive,
  relations: Relations,
  isUnseen?: IsUnseen,
): Part[] {
  return childrenOf(graphic).flatMap((element): Part[] => {
    const { name, attributes } = element;
    if (name === "tbl") return [tablePart(element, relations, isUnseen)];
    if (name === "chart") return [chartPart(archive.xml(relations.get(attributes.id)), relations)];
    if (name !== "relIds") return [];
    const points = descendantsOf(archive.xml(relations.get(attributes.dm)), "pt");
    return points.flatMap((point) => textParts(childOf(point, "t"), relations));
  });
}
