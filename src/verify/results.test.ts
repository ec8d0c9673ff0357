// Sentences as a fluent writer puts them, against a query's result and the lines that code adds under it.
import { expect, test } from "vitest";
import { describeCases, evidenceOf, statusOf, table } from "../../test/support/verify.ts";
import { applyCalculations, proposalsIn } from "./derived/calculations.ts";
import { splitStatements } from "./statements/statements.ts";

describeCases(
  "labels with numbers in them",
  `
# ${table("Class | Sex | Riders | Members | Member rate (%)", "1st class | female | 84 | 79 | 94.0", "1st class | male | 132 | 45 | 34.1", "2nd class | female | 66 | 58 | 87.9", "2nd class | male | 317 | 41 | 12.9")}⏎⏎The result has 4 rows, computed from 599 rows of data.⏎⏎Riders was highest for 2nd class male (317) and lowest for 2nd class female (66).
+ Women in first class had the highest member rate, 94.0% of 84 riders.
+ Men in second class had the lowest member rate, 12.9% (41 of 317).
~ The member rate for women was 94.0% in first class and 87.9% in second.
? Second-class men were the largest group, 317 of the 599 riders.
- Second-class men had a member rate of 34.1%.
- Men in first class had a member rate of 94.0%.
? There were 132 women in first class.
# ${table("年月 | 2年（%） | 10年（%）", "2022-01 | -0.065 | 0.187", "2024-06 | 0.382 | 1.090")}
~ 2年は-0.065%から0.382%へ、10年は0.187%から1.090%へ上がりました。
- 2024年6月の10年は0.382%です。
? 2022年1月の2年は0.065%です。
# ${table("年齢層 | 平均額", "20代 | 28,122", "30代 | 30,271")}
- 20代の平均額は30,271です。
# ${table("順位 | 都市 | 支出額（円） | 全国平均（円） | 全国比（倍）", "1 | 汐見市 | 3,869 | 2,041 | 1.90", "2 | 北浜市 | 3,429 | 2,041 | 1.68", "3 | 泊市 | 2,679 | 2,041 | 1.31")}
~ 2位は北浜市の3,429円（1.68倍）、3位は泊市の2,679円（1.31倍）でした。
~ 汐見市の支出額は全国平均の2,041円を上回ります。
+ 上位2都市は汐見市と北浜市です。
? 1位は汐見市の3,869円、2位は泊市の2,679円でした。
# ${table("Year | Country | Index (1990 = 100)", "1990 | Norland | 100.0", "2016 | Norland | 142.2", "2016 | Sudia | 102.8")}
+ The index for Norland stood at 142.2 in 2016, and for Sudia at 102.8.`,
  "table",
);

describeCases(
  "columns of changes",
  `
# ${table("県 | 2015年人口（人） | 増減数（人） | 増減率（%）", "汐見県 | 3,515,271 | 451,170 | 14.7", "北浜県 | 1,023,119 | -166,160 | -14.0")}
~ 汐見県の人口は451,170人（14.7%）の増加でした。
~ 北浜県の人口は166,160人減り、1,023,119人になりました。
~ 北浜県の減少率（14.0%）です。
~ 北浜県は人口減少です（-166,160人、-14.0%）。
- 汐見県の人口は451,170人です。
? 汐見県の人口は451,170人に増えました。
- 汐見県は14.7%減少しました。
? 北浜県の増加率（14.0%）です。
? 汐見県の人口は3,515,271人増えました。
# ${table("Quarter | Shop | 2024 sales (yen) | Growth (%)", "Q1 | Pier | 5,614 | 4.0", "Q1 | Deck | 2,193 | 35.6", "Q2 | Pier | 7,496 | 0.8", "Q2 | Deck | 3,295 | 38.8", "Q3 | Pier | 6,801 | 3.1", "Q3 | Deck | 2,400 | 35.9")}
+ Deck grew fastest in every quarter.
+ Pier's growth fell to 0.8% in Q2.
~ Deck opened Q1 with 2024 sales of 2,193 yen.
? Deck's sales grew in every quarter.
? Deck's sales fell in every quarter.
- Pier's sales fell 0.8% in Q2.`,
  "table",
);

describeCases(
  "statistics",
  `
# ${table("Pearson r | p-value | People", "0.218 | 2.46e-13 | 1,238")}
+ The Pearson correlation is 0.218, over 1,238 people.
~ The Pearson correlation holds (r = 0.218, p < 0.001, n = 1,238).
? The Pearson correlation is significant at the 5% level.
? The Pearson correlation is not significant (p > 0.05).
- The Pearson correlation has p = 0.05.
? The Pearson correlation is 0.218, for more than 1,238 people.
# ${table("Group | Players | Mean runs", "Veterans | 124 | 56.41", "Rookies | 212 | 38.63")}
~ Rookie players averaged 38.63.
? Veteran players averaged 38.63.
- There were 56 veteran players.
# ${table("検定 | t値 | p値", "Welchのt検定 | 2.596 | 0.009049")}
+ Welchのt検定のp値は0.009で、0.05を下回ります。
? 有意水準5%で有意です（t = 2.60、p < 0.01）。
- Welchのt検定は p < 0.001 でした。`,
  "table",
);

describeCases(
  "the name of a statistic",
  `
# ${table("count Agri | count Full", "8,760 | 8,412")}
+ The count of Agri is 8,760.
! The mean of the Agri column is 8,760.
# ${table("mean fare | median fare | mean count of riders", "34.2 | 14.5 | 212")}
+ The average fare is 34.2.
! The mean fare is 14.5.
+ The median fare was 14.5.
+ The mean count of riders is 212.
# ${table("売上の合計 | 売上の平均", "9,120 | 304")}
+ 売上の平均は304です。
! 売上の平均は9,120です。`,
  "table",
);

test("an operand is the cell that equals it, not one that rounds to it, and a small count is no one's result", () => {
  const result = table("月 | 平均気温(℃) | 真夏日(日)", "7 | 28.7 | 29", "8 | 29.2 | 31", "9 | 26.105 | 20");
  const evidence = [evidenceOf(result.replaceAll("⏎", "\n"), { kind: "table" })];
  const { text, calculations } = applyCalculations(
    "気温差は{{= 29.2 - 26.105 }}℃。平均気温の高い真夏日は{{= 29 + 31 + 20 }}日。",
  );
  expect(text).toContain("3.095℃");
  expect(statusOf(text, evidence, { proposals: proposalsIn(splitStatements(text).at(-1)!, calculations) })).not.toMatch(
    /^unsupported/,
  );
  expect(
    statusOf("3つの月が真夏日を含みます。", evidence, { calculations: calculations.map(({ working }) => working) }),
  ).toMatch(/^unchecked/);
});
