// Why a claim stands as it does, in words for the report's panel and for the terminal.
import { inLanguage } from "../../core/language.ts";
import type { Binding, Claim, ClaimFigure } from "../../core/result.ts";

const en = {
  figures: "Figures",
  original: "Translated from",
  expected: (value: string): string => `should be ${value}`,
  cell: (row: string, column: string): string =>
    [row && `row “${row}”`, column && `column “${column}”`].filter(Boolean).join(", "),
  span: "in the source's text",
  unbound: { proved: "", found: "", given: "from the request", open: "not located", refuted: "not in the evidence" },
  readBy: {
    copy: "Repeats its source",
    cells: "Says no more than its cells",
    entailment: "Meaning read by the entailment encoder",
    judge: "Meaning read by the judge model",
    nobody: "Checked by rules",
  },
};

const ja: typeof en = {
  figures: "数値",
  original: "原文",
  expected: (value) => `正しくは ${value}`,
  cell: (row, column) => [row && `「${row}」の行`, column && `「${column}」の列`].filter(Boolean).join("、"),
  span: "出典の本文",
  unbound: { proved: "", found: "", given: "依頼文にある値", open: "該当箇所は不明", refuted: "根拠にない値" },
  readBy: {
    copy: "出典どおりの文",
    cells: "セルの内容どおりの文",
    entailment: "含意エンコーダーが文意を確認",
    judge: "判定モデルが文意を確認",
    nobody: "ルールで検証",
  },
};

export function proofWords(lang: string): typeof en {
  return inLanguage(lang, { en, ja });
}

/** Who read a claim's meaning. Results from before that was kept only say who checked it. */
export function readerOf({ readBy, checkedBy }: Claim, lang: string): string | undefined {
  const reader = readBy ?? checkedBy.find((checker) => checker !== "rules") ?? "nobody";
  return checkedBy.length > 0 ? proofWords(lang).readBy[reader] : undefined;
}

/** The row or column that a figure only names, as the 2023 of "in 2023" does. */
function labelOf(binding: Binding): [row: string, column: string] | undefined {
  if (binding.kind !== "cell") return undefined;
  const { row, column, value, quote } = binding;
  const isWordOf = (label: string): boolean => label.split(/[\s,、・]+/).includes(value);
  if (column.includes(value) && !quote.includes(value)) return ["", column];
  return isWordOf(row) ? [row, ""] : undefined;
}

/** The cells and spans that a figure rests on: its own, or the operands of its working. */
export function placesOf({ binding }: ClaimFigure): Exclude<Binding, { kind: "formula" }>[] {
  return binding?.kind === "formula" ? binding.operands : binding && !labelOf(binding) ? [binding] : [];
}

/** Where a figure comes from: `31% (row “Smokers”, column “Rate”, L3)`, or its working. */
export function originOf({ status, binding }: ClaimFigure, lang: string): string {
  const words = proofWords(lang);
  if (!binding) return words.unbound[status];
  if (binding.kind === "formula") return binding.working;
  const label = labelOf(binding);
  if (label) return words.cell(...label);
  const place = [
    binding.kind === "cell" ? words.cell(binding.row, binding.column) : words.span,
    binding.locator,
  ].filter(Boolean);
  return inLanguage(lang, {
    en: `${binding.value} (${place.join(", ")})`,
    ja: `${binding.value}（${place.join("、")}）`,
  });
}
