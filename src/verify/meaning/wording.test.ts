import { expect, test } from "vitest";
import { describeCases, evidenceOf, rule } from "../../../test/support/verify.ts";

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
  "wording",
  `
# Alder Mill bought Birch Works from Cedar Group. The deal does not include the Leeds plant.
+ Birch Works was bought by Alder Mill.
+ The Leeds plant is not included in the deal.
? Birch Works bought Alder Mill.
? Alder Mill was bought by Birch Works.
? The deal includes the Leeds plant.
? Alder Mill did not buy Birch Works.
? Alder Mill sold Birch Works.
? Dunn Steel bought Birch Works from Cedar Group.
? The weather was fine that day.
# 青葉電機は北斗工業を買収した。新工場は年内に稼働しない。計画は未承認である。
+ 北斗工業は青葉電機に買収された。
? 北斗工業は青葉電機を買収した。
? 青葉電機は北斗工業を買収しなかった。
? 新工場は年内に稼働する。
? 計画は承認されている。
# Ito opened the clinic in Kobe. Sato leads the board.
? Sato opened the clinic in Kobe.
# No one at the firm uses the old system.
+ At the firm no one uses the old system.
? The firm uses the old system.
# The minister denied that the tunnel was unsafe.
? The tunnel was unsafe.`,
);

describeCases(
  "across languages",
  `
# Revenue was $4.62 billion in 2022 and $5.1 billion in 2023, up 10.4%.
? 2022年の売上高は46億2,000万ドルだった。
? 2023年の売上高は10.4%増の51億ドルだった。
- 2022年の売上高は4億6,200万ドルだった。
- 2022年の売上高は46億2,000万円だった。
- 2022年の売上高は51億ドルだった。
- 2023年の売上高は10.4%減少した。
# 条例は令和6年4月1日に施行され、対象は約3万2,000世帯である。
? The ordinance took effect on April 1, 2024 and covers about 32,000 households.
- The ordinance took effect on April 1, 2023.
- The ordinance covers about 320,000 households.`,
);

test.each([
  ["Mina Okabe designed the Karin ferry.", []],
  ["Mina Okabe designed the Aoba lighthouse.", ["sources_joined"]],
  ["The Karin ferry cost 90 million yen, and the Aoba lighthouse cost 12 million yen.", []],
])("against two documents, %j has the problems %j", (claim, expected) => {
  const evidence = [
    "Mina Okabe designed the Karin ferry. The Karin ferry cost 90 million yen.",
    "Taro Ueda designed the Aoba lighthouse. The Aoba lighthouse cost 12 million yen.",
  ].map((text, at) => evidenceOf(text, { label: `E${at + 1}`, source: { uri: `text:${at}`, title: "Notes" } }));
  expect(rule(claim, evidence).problems.map(({ code }) => code)).toEqual(expected);
});

test.each([
  ["Bakers measure flour on a scale.", ["E1"]],
  ["The index is a scale that measures comfort.", ["E1", "E2"]],
])("beside a source that holds most of a claim, %j is cited only if it is on the matter", (other, cited) => {
  const evidence = ["The harbour index rates the safety of ferry piers in northern towns.", other].map((text, at) =>
    evidenceOf(text, { label: `E${at + 1}`, source: { uri: `text:${at}`, title: "Notes" } }),
  );
  const ruling = rule("The harbour index scale measures the safety of ferry piers in northern towns.", evidence);
  expect(ruling.status).toBe("supported");
  expect(ruling.quotes.map(({ label }) => label)).toEqual(cited);
});
