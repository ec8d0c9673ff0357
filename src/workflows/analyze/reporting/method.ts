// How a result came about, read from its code's syntax tree and not from what a model says of it.

import type { Lineage, TableDescription, TableInfo } from "../../../analysis/engine.ts";
import { assumedConstant } from "../../../analysis/messages.ts";
import { count, markdownTable } from "../../../analysis/results/cells.ts";
import { inLanguage } from "../../../core/language.ts";
import { withUnit } from "../../../tables/units.ts";
import { escapeMarkdown } from "../../../text/markdown.ts";

const MOST_PROFILED_COLUMNS = 8;
const LONGEST_CREDIT = 80;
const LONGEST_FRAGMENT = 240;

const FUNCTIONS: [RegExp, { en: string; ja: string }][] = [
  [/\b(avg|mean)\b/i, { en: "mean", ja: "平均" }],
  [/\bsum\b/i, { en: "sum", ja: "合計" }],
  [/\b(count|count_star|size)\b/i, { en: "count", ja: "件数" }],
  [/\bmedian\b/i, { en: "median", ja: "中央値" }],
  [/\blast\b/i, { en: "last value", ja: "末尾の値" }],
  [/\bfirst\b/i, { en: "first value", ja: "先頭の値" }],
  [/\bmax\b/i, { en: "maximum", ja: "最大値" }],
  [/\bmin\b/i, { en: "minimum", ja: "最小値" }],
];

/** Only by a time is arg_max the last value: by an amount, it is where that peaks. */
const BY_TIME = /\b(?:arg_?(max|min)|(max|min)_by)(?=\([^,]*,[^,]*(?:date|time|period|year|month|day|[年月日期時]))/i;

function wordFor(code: string): { en: string; ja: string } | undefined {
  const named = code.replace(BY_TIME, (name) => (/max/i.test(name) ? "last" : "first"));
  return FUNCTIONS.find(([pattern]) => pattern.test(named.replace(/"[^"]*"|'[^']*'/g, "")))?.[1];
}

/** A run of backticks longer than any in the text, so that the text cannot end its own span or block. */
function fence(text: string, least: number): string {
  return "`".repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map((run) => run.length + 1)));
}

export function codeBlock(code: string, language: string): string {
  return `${fence(code, 3)}${language}\n${code}\n${fence(code, 3)}`;
}

function inline(code: string): string {
  const whole = code.replace(/\s+/g, " ").replace(/"([a-z_]+)"(?=\()/g, "$1");
  const text =
    whole.length > LONGEST_FRAGMENT ? `${whole.slice(0, LONGEST_FRAGMENT).replace(/,[^,]*$/, ",")} …` : whole;
  const ticks = fence(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `${ticks}${text}${ticks}`;
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}\n`).join("");
}

/** Where a table came from, with its own title, less the units and download dates that title rows also hold. */
export function creditFor({ source, title = "" }: Pick<TableInfo, "source" | "title">, lang: string): string {
  const [own] = title
    .split(" / ")
    .map((part) => part.replace(/[(（]\s*(単位|unit)[^)）]*[)）]|^(data )?source:? /gi, "").trim())
    .filter((part) => part && part.length <= LONGEST_CREDIT && !/\d{4}[-/]\d+[-/]\d/.test(part));
  if (!own || source.title.includes(own)) return source.title;
  return inLanguage(lang, { en: `${own}, ${source.title}`, ja: `${own}、${source.title}` });
}

/** One table that was read: how many of its rows were used. */
export function dataLine(
  { source, rows, rowsUsed }: Lineage["tables"][number],
  info: TableInfo | undefined,
  lang: string,
): string {
  const name = escapeMarkdown(creditFor(info ?? { source }, lang));
  return inLanguage(lang, {
    en: `Data: ${name} (${rowsUsed === null ? `${count(rows)} rows before any filter` : `${count(rowsUsed)} of ${count(rows)} rows used`})`,
    ja: `データ: ${name}（${rowsUsed === null ? `絞り込み前 ${count(rows)} 行` : `全 ${count(rows)} 行のうち ${count(rowsUsed)} 行を使用`}）`,
  });
}

export function methodLines(
  { filters, aggregations, groups, assumptions }: Lineage,
  notes: readonly string[],
  lang: string,
): string {
  const list = (items: readonly string[]): string => items.join(inLanguage(lang, { en: ", ", ja: "、" }));
  const explained = aggregations.map((code) => {
    const word = wordFor(code);
    return word ? `${inLanguage(lang, word)} ${inline(code)}` : inline(code);
  });
  const [filter, how, by] = [list(filters.map(inline)), list(explained), list(groups.map(inline))];
  const assumed = [...assumptions.map(({ value }) => assumedConstant.notice(lang, { value }).message), ...notes].map(
    escapeMarkdown,
  );
  return bullets(
    inLanguage(lang, {
      en: [`Filter: ${filter || "none"}`, `Aggregation: ${how || "none"}${by && `, for each ${by}`}`, ...assumed],
      ja: [`絞り込み: ${filter || "なし"}`, `集計: ${by && `${by} ごとの`}${how || (by ? "値" : "なし")}`, ...assumed],
    }),
  );
}

/** A table's columns, those that `code` uses first. */
export function profileText({ name, rows, columns }: TableDescription, code: string, lang: string): string {
  const isUsed = (column: { name: string }): number => Number(code.includes(`"${column.name}"`));
  const shown = new Set(columns.toSorted((a, b) => isUsed(b) - isUsed(a)).slice(0, MOST_PROFILED_COLUMNS));
  const table = markdownTable(
    inLanguage(lang, { en: ["Column", "Type", "Missing", "Values"], ja: ["列", "型", "欠損", "値"] }),
    columns
      .filter((column) => shown.has(column))
      .map(({ name: column, type, unit, nulls, min, max, values, distinct }) => {
        const examples =
          values
            .slice(0, 3)
            .map((value) => value.slice(0, 40))
            .join(" / ") + (distinct > 3 ? " …" : "");
        const range = min === null ? "–" : `${min} ${inLanguage(lang, { en: "to", ja: "～" })} ${max}`;
        return [withUnit({ name: column, unit }), type, count(nulls), (type === "text" && examples) || range];
      }),
    [false, false, true, false],
  );
  const size = inLanguage(lang, {
    en: `The table ${inline(name)} has ${count(rows)} rows and ${columns.length} columns.`,
    ja: `テーブル ${inline(name)} は ${count(rows)} 行、${columns.length} 列です。`,
  });
  return `${size}\n\n${table}`;
}
