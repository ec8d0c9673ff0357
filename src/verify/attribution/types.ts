import type { TableView } from "../../evidence/tables.ts";
import type { Period } from "../../text/periods.ts";
import type { Span } from "../../text/spans.ts";
import type { Quantity } from "../values/figure.ts";
import type { ParsedSentence } from "./sentence.ts";
import type { TableIndex } from "./table-index.ts";
import type { Term, Token } from "./tokens.ts";

/** A stretch of a sentence that names rows or columns of a table. */
export interface Mention extends Span {
  /** Mentions of one facet are alternatives, as two towns or two years are. Those of different facets narrow each other. */
  facet: string;
  /** The table's own word for it. */
  name: string;
  /** In order. Where they are missing, it does not narrow them. */
  rows?: readonly number[];
  columns?: readonly number[];
  /** Of a period, with the year that the sentence gives elsewhere. */
  period?: Period;
  /** Of a column: the terms of columns' names that it is made of. */
  terms?: readonly Term[];
  /** False where the table has only something like it: the year for a month, a fiscal year for a calendar one. */
  isExact: boolean;
  /** What the subject is held against: "than Osaka", 2022年比. */
  isYardstick?: boolean;
  /** One end of a stretch of time. */
  isEndOfRange?: boolean;
}

/** A sentence, read against one table. */
export interface TableReading {
  sentence: ParsedSentence;
  views: readonly [TableView, ...TableView[]];
  index: TableIndex;
  /** What holds for the whole table, with the title and headings above it. */
  setting: string;
  /** In the sentence's order. */
  mentions: readonly Mention[];
  /** The words that it shares with the setting. */
  background: readonly Span[];
  /** Its figures that are neither dates nor parts of names. */
  amounts: readonly Quantity[];
  clauses: readonly Span[];
  /** The words that say something and are not the table's. */
  unknown: readonly Token[];
}

/** A cell of the table that a sentence was read against. */
export interface CellPlace {
  reading: Pick<TableReading, "views" | "index">;
  row: number;
  column: number;
}
