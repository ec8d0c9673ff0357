import { expect, test } from "vitest";
import { tableOf } from "../../../test/support/workspace.ts";
import { highlights } from "./highlights.ts";

const range = (length: number) => [...Array(length).keys()];

test("a long series has its moves, turns, gaps and outliers told, in Japanese too", () => {
  const rates = [1, 2, 3, 4, 30, 5, 4, null, 3, 2, 1, 2, 3, 4];
  const table = tableOf(
    "t",
    ["年:integer", "率:number:%"],
    rates.map((rate, at) => [2001 + at, rate]),
  );
  expect(highlights(table, "ja", { full: true })[0]!.split("。").slice(2, -1)).toEqual([
    "「率」の直前からの上昇が最も大きかったのは2005年で、2004年の4%から30%へ26%ポイント上昇しました",
    "「率」の直前からの低下が最も大きかったのは2006年で、2005年の30%から5%へ25%ポイント低下しました",
    "「率」は2005年の30%をピークに低下へ転じました",
    "「率」は2007年と2009年の間に値がありません",
    "「率」は1行で欠けています",
    "「率」の外れ値（箱ひげ図の基準）は1件で、最も離れているのは2005年の30%です",
  ]);
});

test("of many measures, those that a chart shows are told first", () => {
  const names = [..."abcdefghijkl"].map((letter) => `${letter}:number`);
  const table = tableOf(
    "t",
    ["year:integer", ...names],
    range(3).map((at) => [2020 + at, ...names.map(() => at + 0.5)]),
  );
  expect(highlights({ ...table, focus: ["l"] }, "en")[0]).toMatch(/^L was 0.5 in 2020 and 2.5 in 2022/);
});

test("a total row is not the highest", () => {
  const table = tableOf(
    "t",
    ["shop:text", "sales:integer"],
    [
      ["Quay", 3],
      ["Hill", 5],
      ["Total", 8],
    ],
  );
  expect(highlights(table, "en")).toEqual(["Sales was highest for Hill (5) and lowest for Quay (3)."]);
});
