// What a table's rows and columns are called, indexed so that a sentence finds them without reading every row.
import type { SourceTable } from "../../core/passage.ts";
import { writtenCell } from "../../evidence/tables.ts";
import { periodPartOf } from "../../tables/structure.ts";
import { isTotalLabel } from "../../tables/totals.ts";
import * as english from "../../text/english/amounts.ts";
import { ENGLISH_STOP_WORDS } from "../../text/english/stop-words.ts";
import * as japanese from "../../text/japanese/amounts.ts";
import { isYear } from "../../text/labels.ts";
import { type Period, parsePeriod } from "../../text/periods.ts";
import { covers, masked } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import { isRate, withoutDeclared } from "../values/declared.ts";
import type { PeriodFigure } from "../values/figure.ts";
import { periodFigures, withSplitYearsJoined } from "../values/periods.ts";
import { says, wordsFrom } from "../values/vocabulary.ts";
import { keysOf, termsOfName, tokensOf, topicTerms } from "./tokens.ts";

/** One value of a column of labels, with the rows that have it. */
export interface Label {
  text: string;
  column: number;
  rows: number[];
}

/** A label under one of the names that a sentence may call it by. */
export interface Spelling {
  label: Label;
  isShortened: boolean;
}

export interface MeasureColumn {
  at: number;
  name: string;
  terms: ReadonlySet<string>;
  /** The terms without which it is named only in part. */
  needed: readonly string[];
  period: (Period & Pick<PeriodFigure, "isSplitYear">) | undefined;
}

export interface TableIndex {
  table: SourceTable;
  /** By the keys of their tokens, joined with spaces. */
  spellings: ReadonlyMap<string, Spelling[]>;
  /** The columns of labels that tell rows apart. */
  labelColumns: readonly number[];
  /** The columns that together date a row, and each row's period. */
  periodColumns: readonly number[];
  periods: readonly (Period | undefined)[];
  /** The dated rows, by their year. Those without one are under `undefined`. */
  rowsByYear: ReadonlyMap<number | undefined, number[]>;
  measures: readonly MeasureColumn[];
  /** The terms of all of those. */
  measureTerms: ReadonlySet<string>;
  /** What holds for the whole table: its caption, the names of its label columns, and labels that every row has. */
  setting: string;
  totals: ReadonlySet<number>;
  /** Filled as rows are asked for. */
  rowNames: Map<number, string>;
}

export const LONGEST_LABEL = 80;
const FEWEST_ALIKE = 3;
const PLACE_ENDING = new RegExp(`(?<=..)[${japanese.PLACE_ENDINGS.join("")}]$`);
const FISCAL = /年度|fiscal|financial year|(?<![a-z])fy(?![a-z])/i;

export function spellingKey(text: string): string {
  return tokensOf(text)
    .map(({ key }) => key)
    .join(" ");
}

/** "Korea" for "Korea, Rep.", 札幌 for 札幌市, "Sales" for "Sales ($m)". */
function shortNames(text: string): string[] {
  const bare = foldWidth(text)
    .replace(/[([].*?[)\]]/g, "")
    .trim();
  return [bare, bare.replace(/,.*/, ""), bare.replace(PLACE_ENDING, ""), bare.replace(/^\d{2,}[ _.:]*(?=\D{2})/, "")];
}

/** "Class 1" is "first class" too, "Okafor, Daniel" is "Daniel Okafor", and "smokers" are the rows with "yes" under "smoker". */
function otherKeys(text: string, key: string, columnName: string): string[] {
  const name = spellingKey(columnName);
  if (english.YES.includes(text.toLowerCase())) return [name];
  if (english.NO.includes(text.toLowerCase())) return [`non ${name}`, `非 ${name}`];
  const [, last, first] = /^(\D+), ([^\d,]+)$/.exec(text) ?? [];
  if (last && first) return [spellingKey(`${first} ${last}`)];
  const keys = key.split(" ");
  return keys.length === 2 && key.includes("#") && !/^#.* #/.test(key) ? [keys.toReversed().join(" ")] : [];
}

function labelsIn(table: SourceTable, column: number): Label[] {
  const labels = new Map<string, Label>();
  for (const row of table.rows.keys()) {
    const text = writtenCell(table, row, column);
    const label = labels.get(text);
    if (label) label.rows.push(row);
    else labels.set(text, { text, column, rows: [row] });
  }
  return [...labels.values()];
}

function spellingsOf(labels: readonly Label[], { columns }: SourceTable): Map<string, Spelling[]> {
  const spellings = new Map<string, Spelling[]>();
  for (const label of labels.filter(({ text }) => text && text.length <= LONGEST_LABEL)) {
    const key = spellingKey(label.text);
    const whole = [key, ...otherKeys(label.text, key, columns[label.column]?.name ?? "")];
    const short = shortNames(label.text).flatMap((name) => (name === label.text ? [] : spellingKey(name)));
    for (const spelt of new Set([...whole, ...short])) {
      const known = spellings.get(spelt) ?? [];
      known.push({ label, isShortened: !whole.includes(spelt) });
      spellings.set(spelt, known);
    }
  }
  return spellings;
}

/** A reader has settled the order of day and month, and a query gives a month as its first day. */
function periodReader(table: SourceTable, column: number): (row: number) => Period | undefined {
  const name = table.columns[column]?.name ?? "";
  const part = periodPartOf(name);
  const isMonthly = table.rows.length > 1 && table.rows.every((cells) => /-01$|^null$/.test(String(cells[column])));
  const fiscal = FISCAL.test(name) && { fiscal: true };
  return (row) => {
    const cell = table.rows[row]?.[column];
    const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(String(cell))?.map(Number) ?? [];
    if (year) return isMonthly ? { year, month } : { year, month, day };
    const period = parsePeriod(writtenCell(table, row, column));
    if (period) return { ...period, ...fiscal };
    const isPart = part && part !== "other" && (part === "year" ? isYear(Number(cell)) : Number(cell) > 0);
    return isPart ? { [part]: Number(cell), ...fiscal } : undefined;
  };
}

/** Year, month and day may stand in a column each. A second date, such as a closing date, is a value of its row. */
function datesOf(table: SourceTable): Pick<TableIndex, "periodColumns" | "periods"> {
  const periodColumns: number[] = [];
  let periods: (Period | undefined)[] = [];
  for (const [column, { role }] of table.columns.entries()) {
    if (role !== "period") continue;
    const read = periodReader(table, column);
    const own = table.rows.map((_, row) => read(row));
    const [sample, known = {}] = [own.find(Boolean), periods.find(Boolean)];
    if (!sample || Object.keys(sample).some((part) => part !== "fiscal" && part in known)) continue;
    periodColumns.push(column);
    periods = own.map((period, row) => (periods[row] ? { ...periods[row], ...period } : period));
  }
  return { periodColumns, periods };
}

function measureOf(name: string, at: number): MeasureColumn {
  const text = withoutDeclared(foldWidth(name)).replaceAll("_", " ");
  const whole = parsePeriod(text);
  const dates = withSplitYearsJoined(text, periodFigures(text));
  const words = whole ? "" : masked(text, dates);
  const terms = termsOfName(tokensOf(words)).filter(
    ({ start, end }) => end - start === 1 || !ENGLISH_STOP_WORDS.has(words.slice(start, end).toLowerCase()),
  );
  const optional = [...wordsFrom("OPTIONAL_IN_NAMES", words), ...wordsFrom("PLAIN_WORDS", words)];
  const essential = terms.filter((term) => !optional.some((word) => covers(word, term)));
  const needed = [...keysOf(essential.length > 0 ? essential : terms)];
  // 人口（総数） is 総人口 in a sentence.
  const isTotal = japanese.OPTIONAL_IN_NAMES.some((word) => words.includes(word));
  const keys = new Set([...keysOf(terms), ...(isTotal ? [japanese.TOTAL_PREFIX] : [])]);
  return { at, name, terms: keys, needed, period: whole ?? (dates.length === 1 ? dates[0] : undefined) };
}

/** A header that comes again, as "Change" does after each measure, is told apart by the column before it. */
function fullName(names: readonly string[], at: number): string {
  const name = names[at] ?? "";
  const isRepeated =
    names.indexOf(name) < at || (names.includes(name, at + 1) && (says("CHANGES", name) || isRate(name)));
  return name && isRepeated && names[at - 1] !== name ? `${names[at - 1] ?? ""} ${name}`.trim() : name;
}

/** A word that ends many names, as in "Open Price" and "High Price", may be left out of each. */
function withoutCommonEnding(measures: readonly MeasureColumn[]): MeasureColumn[] {
  const endings = new Map<string | undefined, Set<string>>();
  for (const { needed } of measures)
    endings.set(needed.at(-1), (endings.get(needed.at(-1)) ?? new Set()).add(needed.join()));
  return measures.map((measure) => {
    const ending = measure.needed.at(-1) ?? "";
    const isCommon =
      measure.needed.length > 1 && /^[a-z]+$/.test(ending) && (endings.get(ending)?.size ?? 0) >= FEWEST_ALIKE;
    return isCommon ? { ...measure, needed: measure.needed.slice(0, -1) } : measure;
  });
}

function buildIndex(table: SourceTable): TableIndex {
  const { periodColumns, periods } = datesOf(table);
  const rowsByYear = new Map<number | undefined, number[]>();
  for (const [row, period] of periods.entries()) {
    if (period && !rowsByYear.has(period.year)) rowsByYear.set(period.year, []);
    if (period) rowsByYear.get(period.year)?.push(row);
  }

  const all = [...table.columns.keys()];
  const keys = all.filter((at) => table.columns[at]?.role !== "measure");
  const otherDates = keys.filter(
    (at) => table.columns[at]?.role === "period" && periodPartOf(table.columns[at].name) !== "other",
  );
  const labelled = keys.map((at) => {
    const labels = labelsIn(table, at);
    // A second date is a value of its row, while an hour or a week is a label.
    const isDate = periodColumns.includes(at) || otherDates.includes(at);
    return isDate ? labels.filter(({ text }) => isTotalLabel(text)) : labels;
  });
  const isConstant = ([only]: readonly Label[]): boolean =>
    table.rows.length > 1 && only?.rows.length === table.rows.length;
  const varying = labelled.filter((labels) => !isConstant(labels)).flat();
  const constants = labelled.filter(isConstant).flat();

  const names = table.columns.map(({ name }) => name);

  const measures = withoutCommonEnding(
    all.filter((at) => !keys.includes(at)).map((at) => measureOf(fullName(names, at), at)),
  );
  return {
    table,
    spellings: spellingsOf([...varying, ...constants.filter(({ text }) => /\d/.test(text))], table),
    labelColumns: [...new Set(varying.map(({ column }) => column))].filter((at) => !periodColumns.includes(at)),
    periodColumns,
    periods,
    rowsByYear,
    measures,
    measureTerms: new Set(measures.flatMap(({ terms }) => [...terms])),
    setting: foldWidth(
      [table.caption, ...keys.map((at) => names[at]), ...constants.map(({ text }) => text)].join("\n"),
    ),
    totals: new Set(table.totals),
    rowNames: new Map(),
  };
}

const indexes = new WeakMap<SourceTable, TableIndex>();

/** Built once for each table. */
export function indexOf(table: SourceTable): TableIndex {
  const index = indexes.get(table) ?? buildIndex(table);
  indexes.set(table, index);
  return index;
}

const MOST_LABELS_SHOWN = 3;
/** Left out of a row's name, if it has other labels. */
const CODE = /^[A-Z]+\d*$|(?:code|コード) \d+$/;

/** What a reader would call a row: its labels and its period. */
export function rowName(index: TableIndex, row: number): string {
  const name = index.rowNames.get(row) ?? joinLabels(index, row);
  index.rowNames.set(row, name);
  return name;
}

function joinLabels({ table, labelColumns, periodColumns }: TableIndex, row: number): string {
  const cells = [...labelColumns, ...periodColumns]
    .sort((a, b) => a - b)
    .map((column) => {
      const [text, name] = [writtenCell(table, row, column), table.columns[column]?.name];
      return /^\d{1,3}$/.test(text) && name ? `${name} ${text}` : text;
    })
    .filter((text) => text && text.length <= LONGEST_LABEL);
  const named = cells.filter((text) => !CODE.test(text) || parsePeriod(text));
  return (named.length > 0 ? named : cells).slice(0, MOST_LABELS_SHOWN).join(", ");
}

/** The terms of a column's name. */
export function nameTerms({ table }: TableIndex, column: number): Set<string> {
  const name = table.columns[column]?.name ?? "";
  return new Set([...keysOf(tokensOf(name)), ...keysOf(topicTerms(name))]);
}
