import { message } from "../../core/messages.ts";

type Places = { sheet: string; count: number; examples: string[] };

function listed({ count, examples }: Places): string {
  return examples.join(", ") + (count > examples.length ? ", …" : "");
}

export const hiddenSheets = message<{ sheets: string[] }>("hidden_sheets", {
  en: ({ sheets }) => `Hidden sheets were left out: ${sheets.join(", ")}. Unhide a sheet to have it read.`,
  ja: ({ sheets }) =>
    `非表示のシートは読み込んでいません: ${sheets.join("、")}。読み込むには再表示して保存してください。`,
});

export const hiddenColumns = message<Places>("hidden_columns", {
  en: (places) =>
    `Hidden columns of "${places.sheet}" were left out: ${listed(places)}. Unhide them to have them read.`,
  ja: (places) =>
    `「${places.sheet}」の非表示の列（${listed(places)}）は読み込んでいません。読み込むには再表示して保存してください。`,
});

export const hiddenRows = message<Places>("hidden_rows", {
  en: (places) =>
    `Rows of "${places.sheet}" that are filtered out or hidden were read with the others: ${listed(places)}.`,
  ja: (places) =>
    `「${places.sheet}」でフィルターなどにより非表示になっている行（${listed(places)}）も、データに含めています。`,
});

export const struckCells = message<Places>("struck_cells", {
  en: (places) =>
    `In "${places.sheet}", text that is struck out, white, or hidden by its format, was left out: ${listed(places)}.`,
  ja: (places) =>
    `「${places.sheet}」で取り消し線の付いた文字、白い文字、表示形式で隠された値は除きました（${listed(places)}）。`,
});

export const uncomputedFormulas = message<Places>("uncomputed_formulas", {
  en: (places) =>
    `In "${places.sheet}", formulas were saved without their values and are read as missing: ${listed(places)}. Open the file in a spreadsheet program and save it again.`,
  ja: (places) =>
    `「${places.sheet}」に計算結果が保存されていない数式があり、欠損として扱いました（${listed(places)}）。表計算ソフトで開いて保存し直してください。`,
});

export const cellComments = message<Places>("cell_comments", {
  en: (places) => `Comments on cells of "${places.sheet}", not read as data: ${listed(places)}`,
  ja: (places) => `「${places.sheet}」のセルのコメント（データには含めていません）: ${listed(places)}`,
});

export const tooManyCells = message<{ name: string; limit: number }>("too_many_cells", {
  en: ({ name, limit }) =>
    `${name} has more than ${limit.toLocaleString("en")} cells. Split it, or save a large sheet as CSV.`,
  ja: ({ name, limit }) =>
    `${name} のセル数が上限（${limit.toLocaleString("en")}）を超えています。分割するか、大きなシートを CSV で保存してください。`,
});
