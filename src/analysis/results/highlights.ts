import { inLanguage } from "../../core/language.ts";
import type { Cell, Column } from "../../core/table.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { type ChartData, isMeasure, valuesOf } from "../charts/description.ts";
import { timesOf } from "../charts/time.ts";
import { withoutUnit } from "../csv.ts";
import { cellWriter } from "./cells.ts";

type Row = Cell[];

/** One measure of one series, with the rows that say most about it. */
interface Course {
  measure: Column;
  series: string;
  /** Empty for a single row. */
  labels: Column[];
  overTime: boolean;
  rows: Row[];
  highest: Row[];
  lowest: Row[];
}

const MOST_MEASURES = 3;
const MOST_SERIES = 4;

function coursesOf(data: ChartData): Course[] {
  const { columns } = data;
  const measures = columns.filter((column) => isMeasure(data, column));
  const keys = columns.filter((column) => !measures.includes(column) && new Set(valuesOf(data, column)).size > 1);
  const time = keys.find((column) => timesOf(column, valuesOf(data, column)));
  const others = keys.filter((column) => column !== time).map((column) => columns.indexOf(column));
  const groups = new Map<string, Row[]>();
  for (const row of data.rows) {
    const series = others.map((index) => row[index]).join(" ");
    if (!groups.has(series)) groups.set(series, []);
    groups.get(series)?.push(row);
  }
  const overTime = time !== undefined && groups.size <= MOST_SERIES && groups.size < data.rows.length;
  // A name that tells the rows apart needs no rank or class beside it.
  const name = keys.find((key) => key.type === "text" && new Set(valuesOf(data, key)).size === data.rows.length);
  const when = (row: Row): string => String(time && row[columns.indexOf(time)]);
  const inOrder = (rows: Row[]): Row[] =>
    rows
      .filter((row) => when(row) !== "null")
      .toSorted((a, b) => when(a).localeCompare(when(b), "en", { numeric: true }));
  const sets: [string, Row[]][] = overTime
    ? [...groups].map(([name, rows]) => [name, inOrder(rows)])
    : [["", [...data.rows]]];

  return measures.slice(0, data.rows.length === 1 ? undefined : MOST_MEASURES).flatMap((measure) =>
    sets.flatMap(([series, all]) => {
      const at = columns.indexOf(measure);
      const rows = all.filter((row) => typeof row[at] === "number");
      const holding = (pick: (a: number, b: number) => number): Row[] => {
        const extreme = rows.map((row) => Number(row[at])).reduce((a, b) => pick(a, b));
        return rows.filter((row) => row[at] === extreme);
      };
      if (rows.length === 0) return [];
      const labels = overTime && time ? [time] : name ? [name] : keys.slice(0, 3);
      return [{ measure, series, labels, overTime, rows, highest: holding(Math.max), lowest: holding(Math.min) }];
    }),
  );
}

/** The rows that an excerpt must keep: the ends, the extremes, and a rise and a fall wherever there is one. */
export function tellingRows(data: ChartData): Set<Row> {
  const kept = coursesOf(data).flatMap(({ measure, rows, highest, lowest }) => {
    const at = data.columns.indexOf(measure);
    const turn = (sign: number): Row[] => {
      const index = rows.findIndex((row, before) => sign * (Number(rows[before + 1]?.[at]) - Number(row[at])) > 0);
      return index < 0 ? [] : rows.slice(index, index + 2);
    };
    return [rows.slice(0, 1), rows.slice(-1), highest.slice(0, 2), lowest.slice(0, 2), turn(1), turn(-1)].flat();
  });
  return new Set(kept);
}

/** A date as a sentence has it. Any other label stays as it is. */
function inWords(label: string, isTime: boolean, lang: string): string {
  if (!isTime || !/^\d{4}(-\d\d){0,2}$/.test(label)) return label;
  const [, month, day] = label.split("-");
  const parts = { year: "numeric", month: month ? "long" : undefined, day: day ? "numeric" : undefined } as const;
  return new Date(label).toLocaleDateString(inLanguage(lang, { en: "en-GB", ja: "ja-JP" }), {
    ...parts,
    timeZone: "UTC",
  });
}

/** The first, last, highest and lowest values of a result, as sentences in Markdown: a paragraph for each series. */
export function highlights(data: ChartData, lang: string): string[] {
  return coursesOf(data).map(({ measure, series, labels, overTime, rows, highest, lowest }) => {
    // An index's base, 2020 = 100, is no word to follow a number.
    const unit = measure.unit?.includes("=") ? null : measure.unit;
    const write = (column: Column, row: Row | undefined): string =>
      cellWriter(data, column)(row?.[data.columns.indexOf(column)] ?? null);
    const value = (row: Row | undefined): string =>
      `${write(measure, row)}${unit && /^[A-Za-z]/.test(unit) ? " " : ""}${unit ?? ""}`;
    const label = (row: Row | undefined): string =>
      labels.map((column) => inWords(write(column, row), overTime, lang)).join(" ");
    const where = (tied: Row[]): string =>
      label(tied[0]) + (tied.length > 1 ? inLanguage(lang, { en: " and others", ja: "など" }) : "");
    const [first, last] = [rows[0], rows.at(-1)];
    const name = withoutUnit(measure).replaceAll("_", " ");
    const subject = inLanguage(lang, {
      en: `${name.charAt(0).toUpperCase()}${name.slice(1)}${series && ` for ${series}`}`,
      ja: `${series && `${series}の`}「${name}」`,
    });

    const at = overTime ? (/^\d+ /.test(label(first)) ? "on" : "in") : "for";
    const only = { en: `${subject} is ${value(first)}.`, ja: `${subject}は${value(first)}です。` };
    const change = {
      en: `${subject} was ${value(first)} ${at} ${label(first)} and ${value(last)} ${at} ${label(last)}.`,
      ja: `${subject}は、${label(first)}に${value(first)}、${label(last)}に${value(last)}でした。`,
    };
    const extremes =
      labels.length === 0
        ? {
            en: `${subject} ranges from ${value(lowest[0])} to ${value(highest[0])}.`,
            ja: `${subject}の範囲は${value(lowest[0])}から${value(highest[0])}です。`,
          }
        : {
            en: `${subject} was highest ${at} ${where(highest)} (${value(highest[0])}) and lowest ${at} ${where(lowest)} (${value(lowest[0])}).`,
            ja: `${subject}の最大は${where(highest)}の${value(highest[0])}、最小は${where(lowest)}の${value(lowest[0])}です。`,
          };
    const sentences = highest.length === rows.length ? [only] : overTime ? [change, extremes] : [extremes];
    return escapeMarkdown(sentences.map((each) => inLanguage(lang, each)).join(inLanguage(lang, { en: " ", ja: "" })));
  });
}
