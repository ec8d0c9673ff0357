import { describe, expect, test } from "vitest";
import { describeCases, evidenceOf, rule } from "../../../test/support/verify.ts";
import { splitStatements } from "../statements/statements.ts";
import { trialsFor } from "./entailment.ts";

describeCases(
  "quotations",
  `
# The chair said: "We expect to hire, but not before the spring." She spoke in Leeds.
+ The chair said "we expect to hire … not before the spring".
- The chair said "We expect to hire before the spring."
- The chair said 'We plan to hire in the spring'.
# 知事は「予算は増やさない。約束する」と答えた。
+ 知事は「予算は増やさない」と答えた。
- 知事は「予算は増やす」と答えた。`,
);

describeCases(
  "shared words confirm nothing",
  `
# Alder Mill bought Birch Works from Cedar Group. The deal does not include the Leeds plant.
? Birch Works bought Alder Mill.
? Alder Mill was bought by Birch Works.
? The deal includes the Leeds plant.
? Alder Mill did not buy Birch Works.
? Alder Mill sold Birch Works.
? Dunn Steel bought Birch Works from Cedar Group.
? The weather was fine that day.
# 青葉電機は北斗工業を買収した。新工場は年内に稼働しない。計画は未承認である。
? 北斗工業は青葉電機を買収した。
? 青葉電機は北斗工業を買収しなかった。
? 新工場は年内に稼働する。
? 計画は承認されている。
# Ito opened the clinic in Kobe. Sato leads the board.
? Sato opened the clinic in Kobe.
# No one at the firm uses the old system.
? The firm uses the old system.
# The minister denied that the tunnel was unsafe.
? The tunnel was unsafe.`,
);

test.each([
  ["The mill made 8,462 tiles in 2021.", "In 2021, the mill made about 8,500 tiles."],
  ["In 2021, the mill made 8,462 tiles.", "The mill made 8462 tiles."],
  ["No one uses the old system at the firm.", "At the firm no one uses the old system."],
  ["However, the mill (a brick building) closed, ending a long decline.", "The mill closed."],
  ["2021年に工場は8,462枚を生産した。", "工場は2021年に約8,500枚を生産した。"],
  ["運賃は650円で、往復割引がある。", "運賃は650円である。"],
])("of %j, %j is a near copy", (source, claim) => {
  expect(rule(claim, source)).toMatchObject({ status: "supported", meaning: { readBy: "copy" } });
});

test.each([
  ["a negation", "The mill closed, or so it seemed, but that was not true.", "The mill closed."],
  ["a hedge", "The mill made 8,462 tiles (provisional).", "The mill made 8,462 tiles."],
  ["an 'about'", "The mill made about 8,000 tiles.", "The mill made 8,000 tiles."],
  ["a condition", "The fare will rise, if the council agrees.", "The fare will rise."],
  ["an attribution", "The dam is safe, according to its owner.", "The dam is safe."],
  ["a threshold", "Fees are cut if uptime is under 99.5%.", "Fees are cut if uptime is under 99.9%."],
  ["a place", "In Osaka, sales rose 5%.", "Sales rose 5%."],
  ["a limit", "Smoking is banned in restaurants.", "Smoking is banned."],
  ["a part of the subject", "Operating profit rose 5%.", "Profit rose 5%."],
  ["a forecast", "売上は50億円で、過去最高となる見込みだ。", "売上は50億円だった。"],
  ["a hearsay", "関係者によると、工場は閉鎖された。", "工場は閉鎖された。"],
])("leaving out %s makes no near copy", (_, source, claim) => {
  expect(rule(claim, source).status).not.toBe("supported");
});

test("a copy that points back must point at the same thing", () => {
  const source = "The Karin ferry is old. It sank in a storm.";
  expect(rule("People love the Karin ferry. It sank in a storm.", source).status).toBe("supported");
  expect(rule("People love the Aoba ferry. It sank in a storm.", source).status).toBe("unchecked");
});

test("a translated quotation needs an original that the evidence holds in another language", () => {
  const source = 'The chair said: "We will hire in the spring."';
  const claim = "会長は「春には採用を行うつもりだ」と述べた。";
  const outcome = (text, quotation, original) =>
    rule(text, source, { originals: [{ quotation, original }] }).quotations;
  expect(rule(claim, source).quotations).toMatchObject({ outcome: "refuted", unbound: true });
  expect(outcome(claim, "春には採用を行うつもりだ", "We will hire in the spring")).toMatchObject({
    outcome: "proved",
    translations: [{ evidence: "E1", original: "We will hire in the spring" }],
  });
  expect(outcome(claim, "春には採用を行うつもりだ", "We will fire in the autumn").outcome).toBe("refuted");
  expect(outcome('She said "we hire at once".', "we hire at once", "We will hire").outcome).toBe("refuted");
});

describeCases(
  "across languages",
  `
# Revenue was $4.62 billion in 2022 and $5.1 billion in 2023, up 10.4%.
? 2022年の売上高は46億2,000万ドルだった。
? 2023年の売上高は10.4%増の51億ドルだった。
- 2022年の売上高は4億6,200万ドルだった。
- 2022年の売上高は46億2,000万円だった。
? 2022年の売上高は51億ドルだった。
? 2023年の売上高は10.4%減少した。
# 条例は令和6年4月1日に施行され、対象は約3万2,000世帯である。
? The ordinance took effect on April 1, 2024 and covers about 32,000 households.
- The ordinance took effect on April 1, 2023.
- The ordinance covers about 320,000 households.`,
);

test("the words of two documents are not joined into a proof", () => {
  const evidence = ["Mina Okabe designed the Karin ferry.", "Taro Ueda designed the Aoba lighthouse."].map((text, at) =>
    evidenceOf(text, { label: `E${at + 1}`, source: { uri: `text:${at}`, title: "Notes" } }),
  );
  expect(rule("Mina Okabe designed the Aoba lighthouse.", evidence).status).toBe("unchecked");
});

describe("what the entailment encoder is asked", () => {
  const trials = (claim, source) => trialsFor(splitStatements(claim)[0], rule(claim, source), [evidenceOf(source)]);

  test.each([
    ["The kiln will be rebuilt in 2031 if the grant is paid.", "The mill gets a rebuilt kiln in 2031."],
    ["The owner said she might sell the mill.", "The owner announced that she will sell the mill."],
    ["補助金が出た場合、窯を2031年に建て替える。", "窯は2031年に新しくなる。"],
    ["工場は年内に閉鎖する可能性がある。", "工場は年内に閉鎖することになった。"],
    ["被害は少なくとも70件に上る。", "被害の数は多くても70件だ。"],
  ])("given %j, it cannot pass %j", (source, claim) => {
    expect(trials(claim, source)).toEqual([]);
  });

  test.each([
    ["The kiln will be rebuilt in 2031 if the grant is paid.", "If paid, the grant means a rebuilt kiln in 2031."],
    ["The owner said she might sell the mill.", "The mill may be sold, its owner said."],
    ["The mill made 8,462 tiles, which could not have pleased its rivals.", "The mill produced 8,462 tiles."],
    ["組合によれば、工場は8,462枚を生産した。", "工場の生産は8,462枚に達した。"],
  ])("given %j, it reads %j", (source, claim) => {
    expect(trials(claim, source)).not.toEqual([]);
  });

  test("a derived figure is given to it as the claim writes it", () => {
    const source = "| Kiln | Tiles |\n| --- | --- |\n| Alder | 300 |\n| Birch | 300 |\n| Total | 600 |";
    const premises = trials("Alder fired half of all tiles.", source).map(({ premise }) => premise);
    expect(premises).toContainEqual(expect.stringMatching(/\(half\)$/));
  });
});
