import type { Passage } from "../../core/passage.ts";
import { isTableRule, splitRow } from "../../text/lines.ts";
import { splitSentences } from "../../text/sentences.ts";
import { termSet } from "./overlap.ts";

/** The least that can be quoted: a sentence, or a row of a table. */
export interface Unit {
  /** As it stands in the evidence. */
  quote: string;
  start: number;
  terms: Set<string>;
  /** The header line, when it is a row. */
  header?: string;
  /** Units of one paragraph, list item or table share this. */
  block: number;
  isListItem: boolean;
}

const LINE_MARK = /^\s*(?:>\s*)*([-*+]\s+|\d{1,2}[.)]\s+|[・•●]\s*)?/;

/** A row's cells: between bars in Markdown, and between tabs where a PDF gave them. */
export function cellsOf(row: string): string[] {
  return row.includes("\t") && !row.includes("|") ? row.split("\t") : splitRow(row);
}

/** Whether a line with tabs is a row under another. With a cell missing, its figures would stand in the wrong columns. */
function fitsUnder(header: string | undefined, line = ""): boolean {
  return header !== undefined && line.includes("\t") && cellsOf(line).length === cellsOf(header).length;
}

export function unitsOf({ text }: Passage): Unit[] {
  const units: Unit[] = [];
  const lines = text.split("\n");
  let [start, block] = [0, 0];
  let header: string | undefined;

  for (const [at, line] of lines.entries()) {
    const next = lines[at + 1] ?? "";
    const isRow = header?.includes("|") ? line.includes("|") : fitsUnder(header, line);
    if (isRow) {
      const row = { quote: line.trimEnd(), start, terms: termSet(line), header, block, isListItem: false };
      if (!isTableRule(line)) units.push(row);
    } else if (isTableRule(next) || (/\S\t/.test(line) && !/\t[\d,.]+(?:\t|$)/.test(line) && fitsUnder(line, next))) {
      header = line;
    } else if (!/^\s*(?:```|~~~)/.test(line)) {
      if (!line.includes("\t")) header = undefined;
      const [mark = "", bullet] = LINE_MARK.exec(line) ?? [];
      for (const { text: quote, start: offset } of splitSentences(line.slice(mark.length))) {
        if (!/[\p{L}\d]/u.test(quote)) continue;
        units.push({ quote, start: start + mark.length + offset, terms: termSet(quote), block, isListItem: !!bullet });
      }
      block++;
    }
    start += line.length + 1;
  }
  return units;
}

const ENGLISH_BACK_REFERENCE =
  /^(?:It|Its|He|His|She|Her|They|Their|This|That|These|Those|Such|Both|Neither|However|But|And|Yet|Also|Instead|Then|Thus|Hence|Therefore|Moreover|Furthermore|Additionally|Meanwhile|Nevertheless|Nonetheless|Consequently|Similarly|Likewise|Another|Others?|Afterwards?|Later|Here|As a result|For (?:example|instance)|In (?:addition|contrast|response|turn)|On the other hand|The (?:latter|former|same|rest))\b|^[^,]{0,40}(?:\b(?:this|these|that)\b[^,]{0,20},|, (?:however|it|he|she|they)\b)/;
const JAPANESE_BACK_REFERENCE =
  /^(?:また|しかし|だが|ただし|なお|一方|他方|さらに|更に|そして|そこ|その|それ|そう|この|これ|こう|ここ|したがって|従って|よって|つまり|すなわち|例えば|たとえば|加えて|あわせて|ところが|逆に|うち|翌|彼|両者|前者|後者|同(?:社|年|月|日|氏|国|市|町|県|校|局|線|法|書|様))/;

/** Whether a sentence makes no sense without the one before it. */
export function leansBack({ quote, header }: Unit): boolean {
  return header === undefined && (ENGLISH_BACK_REFERENCE.test(quote) || JAPANESE_BACK_REFERENCE.test(quote));
}

const CONNECTIVE =
  /^(?:(?:However|Also|Instead|Thus|Therefore|Moreover|Furthermore|Additionally|Meanwhile|Nevertheless|Similarly|In addition|On the other hand), |(?:But|And|Yet) (?=\p{Ll})|(?:また|なお|一方で?|他方|さらに|更に|そして|加えて|ところが|だが)、|しかし(?:ながら)?、?)/u;

/** For a sentence that is shown without the one before it: drops the word that only joined them. */
export function withoutConnective(sentence: string): string {
  const rest = sentence.replace(CONNECTIVE, "");
  return rest === sentence ? sentence : rest.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());
}
