import { adviceOf, message } from "../../core/messages.ts";
import type { Notice } from "../../core/result.ts";

const quoted = {
  en: (words: string[]): string => `“${words.join("”, “")}”`,
  ja: (words: string[]): string => `「${words.join("」「")}」`,
};

const withAdviceOn = (causes: Notice[], lang: string, own: string): string[] => [
  ...new Set([...causes.map((cause) => adviceOf(cause, lang)), own].filter(Boolean)),
];

export const noTables = message<{ causes: Notice[] }>("no_tables", {
  en: ({ causes }) => causes.map((cause) => cause.message).join(" "),
  ja: ({ causes }) => causes.map((cause) => cause.message).join(""),
  advice: {
    en: ({ causes }) =>
      withAdviceOn(causes, "en", "`uratori inspect FILE` shows how a file is read, and how to change that.").join(" "),
    ja: ({ causes }) =>
      withAdviceOn(causes, "ja", "`uratori inspect FILE` で、ファイルの読み方の確認と変更ができます。").join(""),
  },
});

export const badQuery = message<{ problem: string; tables: string }>("bad_query", {
  en: ({ problem }) => `The query gave no result. ${problem}`,
  ja: ({ problem }) => `クエリを実行できませんでした。${problem}`,
  advice: {
    en: ({ tables }) => `The tables are: ${tables}.`,
    ja: ({ tables }) => `テーブルは次のとおりです: ${tables}`,
  },
});

/** In a model's words, or else because the user's own query found no rows. */
export const notInData = message<{ what?: string }>("not_in_data", {
  en: ({ what }) => what ?? "The query gave no rows. Check its filters against the columns' values in the report.",
  ja: ({ what }) =>
    what ?? "クエリに該当する行がありません。絞り込み条件を、レポートにある各列の値と見比べてください。",
});

export const periodNotInData = message<{ asked: string; span: string }>("period_not_in_data", {
  en: ({ asked, span }) => `No rows fall in ${asked}. The data covers ${span}.`,
  ja: ({ asked, span }) => `${asked}に該当する行はありません。データの期間は${span}です。`,
});

export const wrongSeries = message("wrong_series", {
  en: () => "A result showed another series than the one requested, and was left out.",
  ja: () => "依頼とは別の系列を示す結果があったため、除外しました。",
});

/** `title` and `sql` are of the nearest query that code could make, for a face to offer. */
type Unmatched = { words: string[]; isOverview: boolean; title: string; sql: string };

export const requestUnmatched = message<Unmatched>("request_unmatched", {
  en: ({ words, isOverview }) =>
    `${words.length > 0 ? `Without a model, ${quoted.en(words)} could not be understood` : "The request names no column of the data"}, so ${isOverview ? "the charts are only an overview of the data" : "no figure is given: it might answer another question"}.`,
  ja: ({ words, isOverview }) =>
    `${words.length > 0 ? `モデルなしでは${quoted.ja(words)}を解釈できない` : "依頼に列の名前がない"}ため、${isOverview ? "チャートはデータの概観にとどまります" : "別の問いへの答えになるおそれがあり、数値は示しません"}。`,
  advice: {
    en: () => "Use a model, or adapt the --sql command in the report.",
    ja: () => "モデルを指定するか、レポートの --sql コマンドを書き換えて実行してください。",
  },
});

export const planItemUnmet = message<{ item: string; cause?: Notice }>("plan_item_unmet", {
  en: ({ item, cause }) => `The plan's item “${item}” was not computed. ${cause?.message ?? ""}`.trim(),
  ja: ({ item, cause }) => `計画の項目「${item}」は計算していません。${cause?.message ?? ""}`,
});

export const noResult = message("no_result", {
  en: () => "What was asked for could not be computed from the data, so there is no result.",
  ja: () => "依頼された内容をデータから計算できなかったため、結果はありません。",
});

export const tooFewPoints = message<{ needed: number; found: number }>("too_few_points", {
  en: ({ needed, found }) =>
    `The request needs ${needed} data points, and the data has ${found}. The rest was not filled in.`,
  ja: ({ needed, found }) =>
    `必要なデータは ${needed} 点ですが、得られたのは ${found} 点です。不足分は補っていません。`,
});

export const analysisFailed = message("analysis_failed", {
  en: () => "Code for the analysis gave no result.",
  ja: () => "分析のコードに、結果が得られなかったものがあります。",
  advice: {
    en: () => "`uratori runs show` lists the code that was tried.",
    ja: () => "試したコードは `uratori runs show` で確認できます。",
  },
});

export const noCsv = message("no_csv", {
  en: () => "A result's CSV file does not open.",
  ja: () => "結果の CSV ファイルを開けません。",
});

export const noChart = message<{ title?: string; cause?: Notice }>("no_chart", {
  en: ({ title, cause }) =>
    cause
      ? `The chart “${title}” was not drawn as described. ${cause.message}`
      : "No chart could be drawn. It takes numbers, with one row for each date or item.",
  ja: ({ title, cause }) =>
    cause
      ? `チャート「${title}」は指定どおりには描けませんでした。${cause.message}`
      : "チャートを描けませんでした。日付や項目ごとに 1 行の数値が必要です。",
});

export const notDrawn = message<{ words: string[] }>("not_drawn", {
  en: ({ words }) => `The request asks for ${quoted.en(words)}, which no chart has.`,
  ja: ({ words }) => `依頼にある${quoted.ja(words)}は、チャートに反映できませんでした。`,
});

export const annotationRefuted = message("annotation_refuted", {
  en: () => "An annotation says something that the result and the sources do not bear out.",
  ja: () => "結果や資料で裏付けられない注記がありました。",
});

export const lineUnsourced = message("line_unsourced", {
  en: () => "A reference line has a value that is in neither the request, the sources nor the result.",
  ja: () => "基準線の値が、依頼にも資料にも結果にもありません。",
});

/** In a run that is already stored, a fault may be plain text. */
const wordsOf = (faults: (Notice | string)[]): string[] =>
  faults.map((fault) => (typeof fault === "string" ? fault : fault.message));

export const chartFault = message<{ file: string; faults: Notice[] }>("chart_fault", {
  en: ({ file, faults }) => `${file} may be hard to read (${wordsOf(faults).join("; ")}).`,
  ja: ({ file, faults }) => `${file} は読みにくい可能性があります（${wordsOf(faults).join("／")}）。`,
});

export const noReasons = message<{ searched: boolean }>("no_reasons", {
  en: ({ searched }) =>
    `The request asks why. Data alone does not show causes, and ${searched ? "no source was found that gives them" : "there were no documents to look in"}.`,
  ja: ({ searched }) =>
    `要因はデータだけでは分からず、${searched ? "それを述べた資料も見つかりませんでした" : "参照できる資料もありませんでした"}。`,
  advice: {
    en: () => "Add sources with --docs or --search.",
    ja: () => "--docs か --search で資料を加えてください。",
  },
});

export const filesUnused = message<{ names: string[] }>("file_unused", {
  en: ({ names }) => `No result uses ${names.join(", ")}.`,
  ja: ({ names }) => `${names.join("、")} はどの結果にも使っていません。`,
});

export const reviewUnmet = message("review_unmet", {
  en: () => "The reviewer asked for more, but no further round was left or could add anything.",
  ja: () => "レビュアーは追加の作業を求めましたが、上限に達したか、新たに得られるものがないため終了しました。",
});

export const copiedFromProse = message<{ titles: string[] }>("from_prose", {
  en: ({ titles }) =>
    `The rows were copied from the text of ${titles.join(", ")}, and each cell was checked against it.`,
  ja: ({ titles }) => `${titles.join("、")} の本文から抜き出した値で、各セルを原文と照合しています。`,
});

export const rowsDropped = message<{ count: number }>("rows_dropped", {
  en: ({ count }) =>
    `${count} of the rows that were copied from prose did not agree with their source, and were left out.`,
  ja: ({ count }) => `本文から抜き出した行のうち ${count} 行は、原文と一致しなかったため除きました。`,
});

export const replyCut = message<{ tool: string }>("reply_cut", {
  en: ({ tool }) => `The reply of ${tool} was too long, and its end is missing.`,
  ja: ({ tool }) => `${tool} の応答が長すぎたため、末尾が欠けています。`,
});
