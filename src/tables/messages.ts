// What a reader says of a table. A note about one column has its name in `column`.
import { message } from "../core/messages.ts";
import type { Notice } from "../core/result.ts";
import { cleanText } from "../text/clean.ts";

/** A reading that the file does not settle: the option under `read` that does, and the values to choose from, if few. */
type Choice = { option: "dateOrder" | "decimal" | "headerRow" | "delimiter" | "encoding"; choices?: string[] };
type Examples = { column: string; examples: string[] };
type Guess = { column: string; example: string; read: string };

const LONGEST_EXAMPLE = 40;
const MOST_LABELS = 4;

export function shortened(text: string, length = LONGEST_EXAMPLE): string {
  return text.length > length ? `${cleanText(text.slice(0, length))}…` : text;
}

function quoted(values: string[]): string {
  const shown = values.slice(0, MOST_LABELS).map((value) => `"${shortened(value)}"`);
  return [...shown, ...(values.length > MOST_LABELS ? ["…"] : [])].join(", ");
}

function counted(count: number, one: string, many: string): string {
  return count === 1 ? `1 ${one}` : `${count} ${many}`;
}

/** Whether a note tells of a guess that a result must not silently rest on. */
export function isOpenChoice({ values }: Notice): boolean {
  return values?.option !== undefined && !values.isLikely;
}

/** The notes that bear on some code and its result: one about a column does so only where `used` names that column. */
export function notesOn(notes: readonly Notice[], used: string): Notice[] {
  const text = used.toLowerCase();
  return notes.filter(({ values }) => text.includes(String(values?.column ?? "").toLowerCase()));
}

export const ambiguousDate = message<Guess & Choice>("ambiguous_date", {
  en: ({ column, example, read }) =>
    `In "${column}", nothing says which part of a date is which: ${example} was read as ${read}.`,
  ja: ({ column, example, read }) =>
    `「${column}」は年月日の順序が判別できません。${example} を ${read} と読みました。`,
  advice: {
    en: ({ choices = [] }) => `Settle it with --date-order ${choices.join(" or ")}.`,
    ja: ({ choices = [] }) => `--date-order に ${choices.join(" か ")} を指定してください。`,
  },
});

export const ambiguousNumber = message<Guess & Choice & { isLikely: boolean }>("ambiguous_number", {
  en: ({ column, example, read }) =>
    `In "${column}", the mark in ${example} could be a decimal or a thousands separator: it was read as ${read}.`,
  ja: ({ column, example, read }) =>
    `「${column}」の ${example} は小数点か桁区切りか判別できません。${read} と読みました。`,
  advice: {
    en: () => 'Name the decimal mark with --decimal "." or --decimal ",".',
    ja: () => '小数点を --decimal "." か --decimal "," で指定してください。',
  },
});

export const noHeader = message<Choice>("no_header", {
  en: () => "No header was found, so the first row was read as data and the columns are numbered.",
  ja: () => "見出し行が見つからないため、最初の行もデータとして読み、列に番号を付けました。",
  advice: {
    en: () => "Give the header's line with --header-row, or --header-rows 0 if there is none.",
    ja: () => "見出しの行を --header-row で指定してください。見出しがない場合は --header-rows 0 を指定します。",
  },
});

export const extraCells = message<{ count: number; row: number } & Choice>("extra_cells", {
  en: ({ count, row }) =>
    `${counted(count, "row has", "rows have")} more cells than the header, first row ${row}. A separator inside a value may have shifted its columns: put such a value in quotation marks.`,
  ja: ({ count, row }) =>
    `見出しよりセルの多い行が ${count} 行あります（最初は ${row} 行目）。値に含まれる区切り文字で列がずれている可能性があります。その値を引用符で囲んでください。`,
  advice: {
    en: () => "If the separator is wrong, give it with --delimiter.",
    ja: () => "区切り文字が違う場合は --delimiter で指定してください。",
  },
});

export const garbled = message<Examples & Choice>("garbled_text", {
  en: ({ column, examples }) => `Some characters in "${column}" could not be decoded, as in ${quoted(examples)}.`,
  ja: ({ column, examples }) => `「${column}」に読み取れない文字があります（例: ${quoted(examples)}）。`,
  advice: {
    en: () => "If the encoding is wrong, give it with --encoding.",
    ja: () => "文字コードが違う場合は --encoding で指定してください。",
  },
});

export const serialDates = message<Guess>("serial_dates", {
  en: ({ column, example, read }) =>
    `"${column}" holds numbers that were taken for a spreadsheet's dates: ${example} was read as ${read}.`,
  ja: ({ column, example, read }) =>
    `「${column}」の数値を表計算ソフトの日付（シリアル値）とみなし、${example} を ${read} と読みました。`,
});

export const timesInUtc = message<Guess>("times_in_utc", {
  en: ({ column, example, read }) =>
    `The times in "${column}" have different offsets, so all are given in UTC, with the offsets in a column of their own: ${example} is ${read}.`,
  ja: ({ column, example, read }) =>
    `「${column}」は時差の異なる時刻を含むため、すべて UTC に直し、元の時差は別の列に残しました（${example} は ${read}）。`,
});

export const unreadValues = message<Examples & { count: number }>("unread_values", {
  en: ({ column, count, examples }) =>
    `In "${column}", ${counted(count, "cell holds", "cells hold")} words instead of a value, read as missing: ${quoted(examples)}.`,
  ja: ({ column, count, examples }) =>
    `「${column}」の ${count} 個のセルは値ではなく文字のため、欠損として扱いました: ${quoted(examples)}`,
});

export const keptAsText = message<Examples>("mixed_column", {
  en: ({ column, examples }) =>
    `"${column}" was kept as text, because not all of its values are of one kind: ${quoted(examples)}.`,
  ja: ({ column, examples }) => `「${column}」は種類の異なる値を含むため、文字列のままにしました: ${quoted(examples)}`,
});

export const marksDropped = message<Guess>("marked_values", {
  en: ({ column, example, read }) =>
    `In "${column}", some figures carry a mark or brackets: "${example}" was read as ${read}. See the source for what the mark means.`,
  ja: ({ column, example, read }) =>
    `「${column}」には記号や括弧の付いた数値があります。「${example}」を ${read} と読みました。記号の意味は出典で確認してください。`,
});

/** Rows that are labelled as totals, were left out for it, are subtotals by other names, or only equal a sum. */
type Totals = {
  kind: "labelled" | "left_out" | "subtotals" | "sum";
  labelColumn?: string;
  labels: string[];
  count?: number;
  row?: number;
};

export const totalRows = message<Totals>("total_row", {
  en: ({ kind, labelColumn, labels, count = 0, row }) => {
    const [where, advice] = [`("${labelColumn}" is ${quoted(labels)})`, "out of sums, averages and rankings"];
    return {
      labelled: `${counted(count, "row is a total", "rows are totals")} ${where}. Leave totals ${advice}, or they count twice.`,
      left_out: `${counted(count, "total row was", "total rows were")} left out ${where}, so that nothing counts twice.`,
      subtotals: `Some rows stand for several others ${where}. Leave them ${advice}, or they count twice.`,
      sum: `Row ${row}${labels.length > 0 ? ` (${quoted(labels)})` : ""} equals the sum of the others. If it is a total, leave it ${advice}.`,
    }[kind];
  },
  ja: ({ kind, labelColumn, labels, count, row }) => {
    const [where, advice] = [
      `（「${labelColumn}」が ${quoted(labels)}）`,
      "合計・平均・順位の計算からは除いてください。",
    ];
    return {
      labelled: `合計の行が ${count} 行あります${where}。二重に数えないよう、${advice}`,
      left_out: `二重に数えないよう、合計の行 ${count} 行${where}を除きました。`,
      subtotals: `他の行をまとめた小計の行があります${where}。二重に数えないよう、${advice}`,
      sum: `${row} 行目${labels.length > 0 ? `（${quoted(labels)}）` : ""}は他の行の合計と一致します。合計の行であれば、${advice}`,
    }[kind];
  },
});

export const labelsCompleted = message<{ example: string }>("completed_labels", {
  en: ({ example }) =>
    `Row labels that were shortened or left blank were completed from the rows above, first as ${quoted([example])}.`,
  ja: ({ example }) => `省略された行見出しを、上の行から補いました（最初は ${quoted([example])}）。`,
});

export const sideBySide = message<{ count: number; place: number }>("side_by_side", {
  en: ({ count, place }) =>
    `${count} tables stand side by side, and each was read on its own. This is number ${place} from the left.`,
  ja: ({ count, place }) => `横に並んだ ${count} つの表を、別々の表として読みました。これは左から ${place} つ目です。`,
});

export const footnotes = message<{ text: string }>("footnotes", {
  en: ({ text }) => `Under the table, not read as data: ${text}`,
  ja: ({ text }) => `表の下の注記（データには含めていません）: ${text}`,
});
