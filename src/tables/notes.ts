import { inLanguage } from "../core/language.ts";
import type { Notice } from "../core/result.ts";
import { cleanText } from "../text/clean.ts";

export type Note = (lang: string) => Notice;

const LONGEST_FOOTNOTES = 600;
const MOST_LABELS = 4;

function note(code: string, en: string, ja: string): Note {
  return (lang) => ({ code, message: inLanguage(lang, { en, ja }) });
}

function quoted(values: string[]): string {
  return values.map((value) => `"${value.length > 40 ? `${cleanText(value.slice(0, 40))}…` : value}"`).join(", ");
}

export function ambiguousDate(column: string, example: string, iso: string, other: string): Note {
  return note(
    "ambiguous_date",
    `In "${column}", day and month could be either way round: ${example} was read as ${iso}. If that is wrong, use --date-order ${other}.`,
    `「${column}」は日と月の順序が判別できません。${example} を ${iso} と読みました。違う場合は --date-order ${other} を指定してください。`,
  );
}

export function ambiguousNumber(column: string, example: string, value: number, other: string): Note {
  return note(
    "ambiguous_number",
    `In "${column}", the mark in ${example} could be a decimal or a thousands separator: it was read as ${value}. If that is wrong, use --decimal "${other}".`,
    `「${column}」の ${example} は小数点か桁区切りか判別できません。${value} と読みました。違う場合は --decimal "${other}" を指定してください。`,
  );
}

export function serialDates(column: string, example: string, iso: string): Note {
  return note(
    "serial_dates",
    `"${column}" holds numbers that were taken for a spreadsheet's dates: ${example} was read as ${iso}.`,
    `「${column}」の数値を表計算ソフトの日付（シリアル値）とみなし、${example} を ${iso} と読みました。`,
  );
}

export function unreadValues(column: string, count: number, examples: string[]): Note {
  return note(
    "unread_values",
    `In "${column}", ${count === 1 ? "1 cell holds" : `${count} cells hold`} words instead of a value, read as missing: ${quoted(examples)}.`,
    `「${column}」の ${count} 個のセルは値ではなく文字のため、欠損として扱いました: ${quoted(examples)}`,
  );
}

export function keptAsText(column: string, examples: string[]): Note {
  return note(
    "mixed_column",
    `"${column}" was kept as text, because not all of its values are of one kind: ${quoted(examples)}.`,
    `「${column}」は種類の異なる値を含むため、文字列のままにしました: ${quoted(examples)}`,
  );
}

export function marksDropped(column: string, example: string, value: number): Note {
  return note(
    "marked_values",
    `In "${column}", some figures carry a mark or brackets: "${example}" was read as ${value}. See the source for what the mark means.`,
    `「${column}」には記号や括弧の付いた数値があります。「${example}」を ${value} と読みました。記号の意味は出典で確認してください。`,
  );
}

export function totalRows(column: string, count: number, labels: string[]): Note {
  return note(
    "total_row",
    `${count === 1 ? "1 row is a total" : `${count} rows are totals`} ("${column}" is ${quoted(labels)}). Leave totals out of sums, averages and rankings, or they count twice.`,
    `合計の行が ${count} 行あります（「${column}」が ${quoted(labels)}）。二重に数えないよう、合計・平均・順位の計算からは除いてください。`,
  );
}

export function totalsLeftOut(column: string, count: number, labels: string[]): Note {
  return note(
    "total_row",
    `${count === 1 ? "1 total row was" : `${count} total rows were`} left out ("${column}" is ${quoted(labels)}), so that nothing counts twice.`,
    `二重に数えないよう、合計の行 ${count} 行（「${column}」が ${quoted(labels)}）を除きました。`,
  );
}

export function sumRow(row: number, label: string): Note {
  return note(
    "total_row",
    `Row ${row}${label && ` ("${label}")`} equals the sum of the others. If it is a total, leave it out of sums, averages and rankings.`,
    `${row} 行目${label && `（「${label}」）`}は他の行の合計と一致します。合計の行であれば、合計・平均・順位の計算からは除いてください。`,
  );
}

export function subtotalRows(column: string, labels: string[]): Note {
  const list = quoted(labels.slice(0, MOST_LABELS)) + (labels.length > MOST_LABELS ? ", …" : "");
  return note(
    "total_row",
    `Some rows stand for several others ("${column}" is ${list}). Leave them out of sums, averages and rankings, or they count twice.`,
    `他の行をまとめた小計の行があります（「${column}」が ${list}）。二重に数えないよう、合計・平均・順位の計算からは除いてください。`,
  );
}

export function labelsCompleted(example: string): Note {
  return note(
    "completed_labels",
    `Row labels that were shortened or left blank were completed from the rows above, first as ${quoted([example])}.`,
    `省略された行見出しを、上の行から補いました（最初は ${quoted([example])}）。`,
  );
}

export function extraCells(count: number, row: number): Note {
  return note(
    "extra_cells",
    `${count === 1 ? "1 row has" : `${count} rows have`} more cells than the header, first row ${row}. A separator inside an unquoted value may have shifted its columns.`,
    `見出しよりセルの多い行が ${count} 行あります（最初は ${row} 行目）。引用符のない値に区切り文字が含まれ、列がずれている可能性があります。`,
  );
}

export const noHeader = note(
  "no_header",
  "No header was found, so the columns are numbered. If there is one, give its line with --header-row.",
  "見出し行が見つからないため、列に番号を付けました。見出しがある場合は --header-row で行を指定してください。",
);

export function garbled(column: string, example: string): Note {
  return note(
    "garbled_text",
    `Some characters in "${column}" could not be decoded, as in ${quoted([example])}. If the encoding is wrong, give it with --encoding.`,
    `「${column}」に読み取れない文字があります（例: ${quoted([example])}）。文字コードが違う場合は --encoding で指定してください。`,
  );
}

/** No note when the lines say nothing, as a rule of underscores does. */
export function footnotes(lines: string[]): Note[] {
  const all = lines.filter((line) => /[\p{L}\d]/u.test(line)).join(" ");
  if (!all) return [];
  const text = all.length > LONGEST_FOOTNOTES ? `${cleanText(all.slice(0, LONGEST_FOOTNOTES))}…` : all;
  return [
    note(
      "footnotes",
      `Under the table, not read as data: ${text}`,
      `表の下の注記（データには含めていません）: ${text}`,
    ),
  ];
}
