import { expect, test } from "vitest";
import { describeCases, rule } from "../../../test/support/verify.ts";

describeCases(
  "whose figure it is",
  `
# 東店の売上は120万円、西店は95万円、南店は143万円だった。
+ 西店の売上は95万円だった。
+ 南店の売上は143万円、東店は120万円だった。
? 西店の売上は120万円だった。
? 西店の売上は143万円だった。
? 東店の売上は95万円だった。
- 東店の売上は95万円、西店は120万円だった。
# Alder Mill has 340 staff and 4 sites. Birch Works is smaller. It has 95 staff and 2 sites.
+ Birch Works has 95 staff.
+ Alder Mill has 4 sites.
? Alder Mill has 95 staff.
? Birch Works has 4 sites.
? Alder Mill has 340 sites.
? Birch Works has more than 300 staff.
# Norway and Chile produced 1,500 and 720 tonnes, respectively.
+ Chile produced 720 tonnes.
+ Norway produced 1,500 tonnes.
? Chile produced 1,500 tonnes.
? Norway produced 720 tonnes.
# Revenue was $80 million and profit was $12 million in 2021.
+ Revenue was $80 million in 2021.
+ In 2021 profit was $12 million on revenue of $80 million.
? Profit was $80 million in 2021.
? Revenue was $12 million.
# 第1工場は月に300台、第2工場は月に450台を生産する。
+ 第2工場は月に450台を生産する。
? 第2工場は月に300台を生産する。
# Plan A costs $20. Plan B costs $35.
+ Plan B costs $35.
? Plan A costs $35.
? Plan B costs $20.
# The crash killed 3 people and injured 41.
+ The crash injured 41 people.
? The crash killed 41 people.
? The crash injured three people.
# 2022年の来場者は3万人だった。2023年の来場者は4万人だった。
+ 来場者は2022年の3万人から2023年には4万人に増えた。
~ 2023年の来場者は3万人から4万人に増えた。
? 2023年の来場者は3万人だった。
# 男性の平均寿命は81.1歳、女性は87.1歳である。
+ 女性の平均寿命は87.1歳である。
? 女性の平均寿命は81.1歳である。
# The survey drew 640 replies from teachers and 210 from parents.
+ Parents sent 210 replies to the survey.
? The survey drew 640 replies from parents.
? The survey drew 210 replies from teachers.
# りんごは150円、みかんは80円で売られている。
+ みかんは80円で売られている。
? みかんは150円で売られている。
# 北浜市の人口は48万人である。
! 南原市の人口は48万人である。
# Alder Mill employs 340 people. Birch Works lies across the river.
! Birch Works employs 340 people.
# 台風の影響で、県内では住宅の全壊が12棟、半壊が87棟に達した。
+ 半壊は87棟に達した。
? 全壊は87棟に達した。
# 出生率は低下した。東京都は0.99、沖縄県は1.60だった。
? 東京都の出生率は1.60だった。
# 製品Aの価格は19,800円。製品Bは29,800円である。
+ 製品B（29,800円）は製品A（19,800円）より1万円高い。
? 製品Bの価格は19,800円である。
# She won with 54.3% of the vote against 41.1% for Per Holm.
+ Holm had 41.1% of the vote.
? Holm had 54.3% of the vote.
# The ship carries 280 passengers and 24 bicycles. The line will cut 120 of its 1,450 jobs.
+ The line has 1,450 jobs.
? The ship carries 24 passengers.
? The line will cut 1,450 jobs.
# Founded in 1887, the club last won in 2009. Its stadium was rebuilt in 1996.
? The club was founded in 1996.
# - Unemployment: 3.9%⏎- Inflation: 6.7%
+ Inflation stands at 6.7%.
? Unemployment stands at 6.7%.`,
);

describeCases(
  "tables",
  `
# (in thousands of dollars)⏎⏎| | 2022 | 2023 |⏎|---|---|---|⏎| Sales | 1,950 | 2,040 |⏎| Net income | (120) | 85 |⏎| Employees | 64 | 71 |
+ Sales were $2.04 million in 2023.
+ Sales were $1,950,000 in 2022.
+ Net income was -$120,000 in 2022.
+ There were 71 employees in 2023.
+ | Item | 2023 ($ thousand) |⏎|---|---|⏎| Sales | 2,040 |
- Sales were $2,040 in 2023.
- Sales were $1.95 million in 2023.
? Net income was $120,000 in 2022.
- Net income was $2.04 million in 2023.
- | Item | 2023 ($ million) |⏎|---|---|⏎| Sales | 2,040 |
- | Item | 2022 | 2023 |⏎|---|---|---|⏎| Sales | 2,040 | 1,950 |
# | 県 | 人口（千人） | 高齢化率（%） | 面積（km²） |⏎|---|---|---|---|⏎| 青森県 | 1,184 | 35.2 | 9,646 |⏎| 岩手県 | 1,163 | 35.0 | 15,275 |
+ 青森県の人口は118万4,000人である。
+ 岩手県の人口は約116万人である。
+ 青森県の高齢化率は35.2%である。
+ 岩手県の面積は15,275平方キロメートルである。
- 青森県の人口は1,184人である。
- 岩手県の人口は118万4,000人である。
- 岩手県の高齢化率は35.2%である。
- 青森県の面積は15,275平方キロメートルである。
# | 年度 | 入学者 | 卒業者 |⏎|---|---|---|⏎| 令和4年度 | 310 | 295 |⏎| 令和5年度 | 288 | 301 |
+ 2023年度の入学者は288人だった。
- 2023年度の入学者は310人だった。
- 2023年度の卒業者は288人だった。
# | City | 2010 | 2020 |⏎|---|---|---|⏎| Aston | 41,000 | 45,500 |⏎| Brook | 18,200 | 17,900 |
+ Brook had 17,900 residents in 2020.
- Aston had 17,900 residents in 2020.
# | Region | Month | Orders |⏎|---|---|---|⏎| North | 2024-01 | 40 |⏎| North | 2024-02 | 55 |⏎| South | 2024-01 | 62 |
+ North had 55 orders in February 2024.
- North had 55 orders in January 2024.
- South had 40 orders in January 2024.
# | Year | Revenue in million US$ | Price per month |⏎|---|---|---|⏎| 2005 | 39,788 | $29 |
+ Revenue was $39.8 billion in 2005.
- Revenue was $39,788 in 2005.
- The price was $29 a year in 2005.
# 表1 収穫量（千トン）⏎⏎| 品目 | 2023年 |⏎|---|---|⏎| りんご | 604 |⏎| ぶどう | 167 |
+ 2023年のぶどうは16.7万トンだった。
- 2023年のぶどうは60.4万トンだった。
- 2023年のぶどうは167トンだった。
# | 地域 | 輸出額（億ドル） |⏎|---|---|⏎| 北米 | 1,550 |⏎| 欧州 | 985 |⏎| 合計 | 2,535 |
+ 北米と欧州の輸出額は合計2,535億ドルだった。
- 欧州の輸出額は2,535億ドルだった。
# Population, in thousands⏎⏎| City | 2020 |⏎|---|---|⏎| Aston | 962 |
- Aston had 962 people in 2020.
# | no | era | 人口（男） | 人口（女） |⏎|---|---|---|---|⏎| 1 | 2015 | 704 | 728 |⏎| 2 | 2020 | 711 | 735 |⏎| 3 | 2025 | 719 | 741 |
+ 2020年の男性人口は711人である。
- 2020年の男性人口は735人である。
- 2025年の男性人口は711人である。
# State\tPermits\tSales⏎Aston\t18,870\t23,022⏎Brook\t98 452\t41 181
+ Brook had 98,452 permits.
- Aston had 23,022 permits.`,
);

test.each([
  ["The kiln was lit on 3 May 2019.", "The kiln was lit on 8 May 2019.", "3 May 2019"],
  ["The kiln was lit on 3 May 2019.", "The kiln was lit in 2017.", "2019"],
  ["窯は2019年5月3日に完成した。", "窯は2019年5月8日に完成した。", "2019年5月3日"],
  ["The kiln was lit on 3 May 2019.", "The kiln was lit in June 2019.", undefined],
])("against %j, the date of %j is put right as %j", (source, claim, expected) => {
  const { figures } = rule(claim, source).values;
  expect(figures.map((figure) => [figure.status, figure.expected])).toEqual([["refuted", expected]]);
});
