// Why a chart, or a part of one, is not drawn. The analyst reads these first, and then the user.
import { message } from "../../core/messages.ts";

export const noSuchColumn = message<{ columns: string[] }>("chart_column_unknown", {
  en: ({ columns }) => `It names a column that the result lacks. The columns are: ${columns.join(", ")}.`,
  ja: ({ columns }) => `結果にない列が指定されています。列は ${columns.join("、")} です。`,
});

export const noSuchName = message<{ names: string[] }>("chart_name_unknown", {
  en: ({ names }) =>
    `A colour, highlight or second axis is for something that the chart lacks. It has: ${names.join(", ")}.`,
  ja: ({ names }) => `色、強調、第2軸の対象がチャートにありません。あるのは ${names.join("、")} です。`,
});

export const noSuchPoint = message<{ column: string }>("chart_point_unknown", {
  en: ({ column }) => `An annotation is at a value of "${column}", or on a series, that has no point in the chart.`,
  ja: ({ column }) => `注記の位置（「${column}」の値または系列）に当たる点がチャートにありません。`,
});

export const notNumbers = message<{ column: string }>("chart_not_numbers", {
  en: ({ column }) => `The column "${column}" holds no numbers.`,
  ja: ({ column }) => `列「${column}」は数値ではありません。`,
});

export const noValues = message("chart_no_values", {
  en: () => "The result has no numbers that this type of chart could show.",
  ja: () => "この種類のチャートで示せる数値が結果にありません。",
});

export const tooMany = message<{ most: number }>("chart_too_many", {
  en: ({ most }) => `It would hold more than ${most} values, groups or notes, too many to read.`,
  ja: ({ most }) => `値、グループ、注記の数が上限の ${most} を超え、読み取れなくなります。`,
});

export const repeatedRows = message<{ column: string }>("chart_rows_repeat", {
  en: ({ column }) => `Several rows share a value of "${column}". They must be aggregated, or told apart by a series.`,
  ja: ({ column }) => `「${column}」の値が同じ行が複数あります。集計するか、系列で分ける必要があります。`,
});

export const notParts = message("chart_not_parts", {
  en: () => "A pie shows the parts of one whole: one amount for each part, and none of them negative.",
  ja: () => "円グラフには、全体を構成する各項目に 1 つずつ、負でない値が必要です。",
});

export const outOfRange = message<{ low: number; high: number }>("chart_out_of_range", {
  en: ({ low, high }) => `The axis range would hide values, which run from ${low} to ${high}.`,
  ja: ({ low, high }) => `指定の軸範囲では値（${low}～${high}）の一部が隠れます。`,
});

export const noLogScale = message("chart_no_log_scale", {
  en: () => "A log scale needs values above zero that are not stacked.",
  ja: () => "対数軸には、積み上げでない正の値が必要です。",
});

export const noSecondAxis = message("chart_no_second_axis", {
  en: () => "A second axis needs lines or bars in one unit on the left, and another series in one unit on the right.",
  ja: () => "第2軸には、左の軸に同じ単位の折れ線か棒、右の軸に同じ単位の別の系列が必要です。",
});

export const optionUnfit = message<{ option: string; type: string }>("chart_option_unfit", {
  en: ({ option, type }) => `A chart of type ${type} cannot have the option ${option}.`,
  ja: ({ option, type }) => `種類が ${type} のチャートでは ${option} を使えません。`,
});

export const notRendered = message<{ complaint: string }>("chart_not_rendered", {
  en: ({ complaint }) => `It could not be laid out: ${complaint}`,
  ja: ({ complaint }) => `レイアウトできませんでした: ${complaint}`,
});

// Faults of a chart that was drawn. Each is a phrase in a list.

export const noMarks = message("chart_no_marks", { en: () => "no marks", ja: () => "値が描かれていません" });

export const axisUnlabelled = message("chart_axis_unlabelled", {
  en: () => "an axis has no labels",
  ja: () => "ラベルのない軸があります",
});

export const glyphsMissing = message<{ texts: string[] }>("chart_glyphs_missing", {
  en: ({ texts }) => `characters that the font lacks: ${texts.join(", ")}`,
  ja: ({ texts }) => `フォントにない文字: ${texts.join("、")}`,
});

export const textClipped = message<{ texts: string[] }>("chart_text_clipped", {
  en: ({ texts }) => `clipped text: ${texts.join(", ")}`,
  ja: ({ texts }) => `途中で切れた文字: ${texts.join("、")}`,
});

export const textOverlaps = message<{ texts: string[] }>("chart_text_overlaps", {
  en: ({ texts }) => `overlapping text: ${texts.join(", ")}`,
  ja: ({ texts }) => `重なった文字: ${texts.join("、")}`,
});

export const figureReplaced = message("chart_figure_replaced", {
  en: () => "it stands in for the code's own figure, which was empty or showed a number that is in no result",
  ja: () => "コードが描いた図は、空であるか結果にない数値を含むため、差し替えました",
});
