// Sentences as an analyst writes them. The true ones must never be refuted, and the false ones never pass.
import { describe, expect, test } from "vitest";
import { describeCases, rule, statusOnceRead, table } from "../../../test/support/verify.ts";

describeCases(
  "labels that are numbers, or parts of one another",
  `
# ${table("age_band | Pclass | share_pct", "0-9 | 1 | 1.6", "0-9 | 2 | 9.8", "0-9 | 3 | 11.8", "10-19 | 1 | 9.7", "10-19 | 2 | 10.4", "10-19 | 3 | 18.6")}
= The 0-9 band made up 11.8% of Class 3 but only 1.6% of Class 1.
- The 0-9 band made up 1.6% of Class 3 but only 11.8% of Class 1.
~ Children aged 0 to 9 were 11.8% of third class, against 1.6% in first.
~ The 10-19 band is 9.7%, 10.4% and 18.6% of Classes 1, 2 and 3 respectively.
~ In Class 3, the 0-9 and 10-19 bands together account for 30.4%.
~ The gap between Class 3 and Class 1 in the 0-9 band is 10.2 points.
~ Under-10s were about seven times as common in Class 3 (11.8%) as in Class 1 (1.6%).
# ${table("Band | Class | Share (%)", "0-9 | Class 1 | 1.6", "0-9 | Class 3 | 11.8")}
= The 0-9 band made up 11.8% of Class 3 but only 1.6% of Class 1.
- The 0-9 band made up 1.6% of Class 3 but only 11.8% of Class 1.
# ${table("Group | Share", "Smokers | 31%", "Non-smokers | 12%")}
- The rate for smokers is 12%.
+ The rate for non-smokers is 12%.
= Smokers had a share of 31%.
~ Smokers' rate, at 31%, is more than twice the 12% of non-smokers.
~ The rate is 19 points higher for smokers than for non-smokers.
~ At 31%, smokers are well above non-smokers.
~ Compared with smokers, the rate falls to 12%.
# ${table("class | rate", "1 | 63%", "2 | 47%", "3 | 24%")}
- The rate for class 1 is 24%.
= The rate for class 3 is 24%.
= The rate was 63% in first class.
~ The rate falls from 63% in class 1 to 47% in class 2 and 24% in class 3.`,
  "table",
);

describeCases(
  "changes and coefficients",
  `
# Monthly change in yield⏎⏎${table("年月 | 2年（bp） | 10年（bp）", "2024-03 | 1.2 | 2.5", "2024-04 | 4.0 | 14.1", "2024-05 | 11.0 | 19.6", "2024-07 | 9.7 | 0.8", "2024-11 | 16.5 | 11.7")}
+ 2年は7月に9.7bp、11月に16.5bp上昇し、いずれも10年(0.8bp、11.7bp)を上回った。
+ 10年の上昇は4〜5月に集中した。
~ 10年は4〜5月の2か月で33.7bp上昇した。
= 2024年5月の10年は19.6bpだった。
- 2024年5月の10年は11.0bpだった。
~ 上昇幅が最大だったのは、2年では11月（16.5bp）、10年では5月（19.6bp）である。
# ${table("term | coefficient | p_value", "Intercept | 3.77 | 0.0001", "Age | -0.05 | 0.002", "Pclass | -0.98 | 0.0000004")}
~ Fare = 3.77 − 0.05 × Age − 0.98 × Pclass
~ Each extra year of Age lowers the fare by 0.05, and each step in Pclass by 0.98.
~ Age has a coefficient of −0.05 (p = 0.002), and Pclass one of −0.98 (p < 0.001).
~ Both are significant at the 1% level.
~ The coefficient on Age is negative, at 0.05 per year.
- The coefficient for Age is −0.98.`,
  "table",
);

describeCases(
  "several labels, columns and years",
  `
# ${table("region | year | sales (¥ million) | stores | margin (%)", "East | 2022 | 1,200 | 40 | 9.5", "East | 2023 | 1,380 | 44 | 11.0", "West | 2022 | 860 | 31 | 12.4", "West | 2023 | 817 | 30 | 11.9", "North | 2022 | 410 | 15 | 6.1", "North | 2023 | 533 | 19 | 7.3")}
= East had sales of ¥1,380 million in 2023.
= In 2023, sales were ¥1.38 billion in East and ¥817 million in West.
= In 2023 East and West had sales of ¥1,380 million and ¥817 million respectively.
- In 2023 East and West had sales of ¥817 million and ¥1,380 million respectively.
= East's sales rose 15% in 2023.
- East's sales fell 15% in 2023.
- East's sales rose 30% in 2023.
= East's sales rose from ¥1,200 million in 2022 to ¥1,380 million in 2023.
- East's sales fell from ¥1,380 million in 2022 to ¥1,200 million in 2023.
= East's margin rose by 1.5 points in 2023.
~ East's margin widened by 1.5 points, to 11.0%.
~ North grew fastest, up 30% to ¥533 million, while West slipped 5%.
~ West was the only region to shrink, with sales down ¥43 million (5.0%) and one store fewer.
~ East leads with ¥1,380 million, followed by West (¥817 million) and North (¥533 million).
~ East accounts for about half (50.5%) of 2023 sales.
~ Total sales reached ¥2,730 million in 2023, up 10.5% from ¥2,470 million.
~ East sold 2.6 times as much as North in 2023.
~ In 2023 East's sales were 1.7 times West's.
~ East's 2023 sales came from 44 shops.
~ Despite lower sales than East, West had the better margin in 2023, at 11.9% against 11.0%.
~ West's margin of 11.9% in 2023 still beat East's 11.0%.
~ West's margin stayed above 11% in both years.
~ Margins ranged from 6.1% (North, 2022) to 12.4% (West, 2022).
~ All 3 regions had margins under 13%.
~ North added 4 stores, taking it to 19.
~ North's sales rose to ¥533 million from ¥410 million.
~ North, the smallest region, had only 19 stores in 2023, fewer than half of East's 44.
~ Sales per store were ¥31.4 million in East in 2023.
~ Two of the three regions grew.
~ East was ahead of West by ¥563 million in 2023.
~ Behind East in 2023 sales came ¥817 million for West.
~ East had 44 stores in 2023, up from 40.
~ East had 44 stores in 2023 (2022: 40).
~ East's sales in 2023 were ¥1,380 million, compared with ¥1,200 million a year earlier.
~ In 2023, East's sales were ¥1,380 million versus ¥1,200 million.
~ East opened 2023 with 40 stores.
~ 東地区の2023年の売上は13.8億円で、西地区は8億1,700万円だった。
- West had 44 stores in 2023.
- North's margin was 7.3% in 2022.
! South had 44 stores in 2023.
! East had 44 employees in 2023.
! East will have 44 stores in 2023.
! East did not have 44 stores in 2023.
! East had 44 stores in March 2023.
! North East had 44 stores in 2023.
! East and West had 30 stores in 2023.
! East had 44 stores in 2023 because of its margin.
- East had 44 stores in 2025.
# ${table("都道府県 | 2015年人口（人） | 2020年人口（人） | 増減率（%） | 高齢化率（%）", "東京都 | 13,515,271 | 14,047,594 | 3.9 | 22.7", "京都府 | 2,610,353 | 2,578,087 | -1.2 | 29.3", "秋田県 | 1,023,119 | 959,502 | -6.2 | 37.5", "沖縄県 | 1,433,566 | 1,467,480 | 2.4 | 22.6", "全国 | 127,094,745 | 126,146,099 | -0.7 | 28.6")}
= 2020年の東京都の人口は14,047,594人だった。
= 2020年の東京の人口は約1,405万人である。
- 2020年の京都府の人口は14,047,594人だった。
= 高齢化率は秋田県が37.5%、沖縄県が22.6%でした。
= 秋田県と沖縄県の高齢化率はそれぞれ37.5%、22.6%です。
- 秋田県と沖縄県の高齢化率はそれぞれ22.6%、37.5%です。
= 高齢化率が最も高いのは秋田県（37.5%）です。
- 高齢化率が最も高いのは京都府（29.3%）です。
~ 秋田県の高齢化率は37.5%で、全国（28.6%）を8.9ポイント上回る。
~ 秋田県は全国の28.6%を大きく上回る37.5%に達している。
~ 秋田県の人口は5年間で6.2%減り、100万人を割り込んだ。
~ 秋田県の人口は2015年から2020年にかけて63,617人減少した。
~ 秋田県の人口は102万人から96万人へと約6万4千人減った。
~ 人口が増えたのは東京都（+3.9%）と沖縄県（+2.4%）の2都県だけだった。
~ 東京都は2020年に全国の人口の11.1%を占めた。
~ 高齢化率は最も低い沖縄県でも22.6%と2割を超える。
~ 京都府の高齢化率は、秋田県に次ぐ29.3%で、4都府県中2位である。
~ 東京都の2020年の人口は秋田県の約14.6倍である。
~ 東京都の人口は1,404万人で、2015年より53万人多い。
~ 高齢化率の高い秋田県では、減少率も6.2%と最大だった。
~ 京都府は▲1.2%、秋田県は▲6.2%と、全国（▲0.7%）より減少が大きい。
~ 高齢化率は22.6〜37.5%に分布する。
~ 沖縄県より高齢化率がわずかに高い東京都は22.7%だった。
~ 秋田県の高齢化率は沖縄県より高く、37.5%である。
~ 37.5%の秋田県と22.6%の沖縄県では、高齢化率に14.9ポイントの差がある。
~ Akita's population fell 6.2% to 959,502, while Tokyo's rose 3.9%.
- 秋田県は6.2%増加した。
# ${table("sex | smoker | n | avg_charges | median_charges", "female | no | 547 | 8762.3 | 7639.42", "female | yes | 115 | 30679.0 | 28950.47", "male | no | 517 | 8087.2 | 6985.51", "male | yes | 159 | 33042.01 | 36085.22")}
= Average charges for male smokers were 33,042.
- Average charges for male smokers were 8,087.
~ Male smokers pay $33,042 on average, about four times the $8,087 of male non-smokers.
~ Among women, smokers average $30,679 and non-smokers $8,762.
~ For smokers the median is higher than the mean among men ($36,085 vs $33,042) but lower among women ($28,950 vs $30,679).
~ The data hold 1,338 people, of whom 274 (20.5%) smoke.
~ Female non-smokers are the largest group (n = 547).
~ Smoking adds roughly $25,000 to men's average charges.
~ Men who do not smoke have average charges of $8,087.
~ Women who are not smokers have average charges of $8,762.`,
  "table",
);

describeCases(
  "series",
  `
# ${table("year | visitors", "2016 | 90", "2017 | 100", "2018 | 112", "2019 | 120", "2020 | 131", "2021 | 140", "2022 | 155", "2023 | 170")}
+ Visitors rose for the seventh consecutive year in 2023.
+ visitorsは2023年まで7年連続で増加した。
~ Visitors have grown for 7 straight years.
~ Visitors rose 89% over the 7 years from 2016 to 2023.
~ Visitors nearly doubled, from 90 to 170.
~ Visitors grew at an average annual rate of 9.5% between 2016 and 2023.
~ Visitors first passed 150 in 2022.
~ Visitors averaged 127 a year.
~ The largest yearly gain in visitors was 15, in 2022 and again in 2023.
~ By 2023 visitors were 80 above the 2016 level.
~ The series covers 8 years.
= Visitors peaked in 2023, at 170.
+ Visitors rose every year.
- Visitors fell every year.
# ${table("month | revenue | orders | conversion_rate", "2024-01 | 10250.5 | 410 | 0.031", "2024-02 | 9800 | 388 | 0.029", "2024-03 | 12440.25 | 502 | 0.036", "2024-04 | 11900 | 470 | 0.034")}
= The conversion rate was 3.6% in March 2024.
- The conversion rate was 3.1% in March 2024.
~ Revenue dipped 4.4% in February before jumping 26.9% in March.
~ Q1 revenue totalled 32,490.75.
~ Orders peaked at 502 in March, then eased to 470.
~ Between January and April, revenue ranged from 9,800 to 12,440.
~ From February to March the conversion rate gained 0.7 points.
~ March's 502 orders were 114 more than February's.
~ After a low of 388 orders in February, March brought 502.
~ Orders were 410, 388, 502 and 470 from January to April.
~ Orders in April were 470, down from 502.
~ Orders recovered from February to reach 502.
= | Month | Orders |⏎|---|---|⏎| 2024-02 | 388 |
- | Month | Orders |⏎|---|---|⏎| 2024-02 | 410 |`,
  "table",
);

describeCases(
  "names that are long, or pieces of other words",
  `
# 東京の観測⏎⏎${table("年月日 | 最高気温(℃) | 風向", "2024/5/1 | 21.4 | 南", "2024/5/2 | 23.9 | 東")}
= 2024年5月1日の東京の最高気温は21.4℃だった。
- 2024年5月1日の東京の最高気温は23.9℃だった。
# ${table("Date | Day tickets sold (at the gate) | Season tickets sold (at the gate)", "2024-05-01 | 412 | 37", "2024-05-02 | 388 | 52")}
+ On 1 May 2024, 37 season tickets were sold.
- On 1 May 2024, 412 season tickets were sold.`,
);

describeCases(
  "the right value, said of something else",
  `
# ${table("Store | Year | Sales ($m) | Staff", "North | 2022 | 41.2 | 120", "North | 2023 | 44.9 | 126", "South | 2023 | 21.7 | 61")}
= North had sales of $44.9 million in 2023.
= South had only 61 staff in 2023.
? North had sales of $44.9 million a month in 2023.
? North had 126 stores in 2023.
? Only North had staff in 2023, at 126.
# ${table("市 | 年 | 人口 | 世帯数 | 出生数", "青葉市 | 2020 | 84,210 | 35,120 | 512", "青葉市 | 2023 | 82,950 | 35,880 | 468")}
= 2023年の青葉市の出生数は468人だった。
? 2023年の青葉市の人口は82,950世帯だった。
? 2023年までの青葉市の出生数は468人だった。`,
);

describeCases(
  "names in the order of speech",
  `
# ${table("customer | quantity", "Okafor, Daniel | 3", "Lindqvist, Maja | 12")}
= The quantity for Daniel Okafor was 3.
- The quantity for Daniel Okafor was 12.
# ${table("学校 | 児童数（男） | 児童数（総数）", "桜小学校 | 212 | 410", "楓小学校 | 143 | 294")}
= 楓小学校の総児童数は294人だった。
- 楓小学校の総児童数は143人だった。`,
);

describeCases(
  "a unit that only the sentence gives",
  `
# ${table("Store | Sales", "North | 449", "South | 217")}
= North had sales of 449.
? North had sales of €449.
? North had sales of ¥449.`,
);

test("a figure that prose refutes is given the source's value, in its own spelling", () => {
  const { values } = rule("The depot cost $1,680 million.", "The depot cost $1,860 million.");
  expect(values.figures).toMatchObject([{ status: "refuted", expected: "$1,860 million" }]);
});

describeCases(
  "columns headed by split years",
  `
# ${table("Item | 2017/18 | 2018/19", "Firings | 412 | 455", "Repairs | 61 | 38")}
= Firings were 455 in 2018/19.
= Repairs were 61 in 2017–18.
- Firings were 412 in 2018/19.
? Firings were 412 in 2018.
? Firings were 455 in 2018.`,
);

describe("a cell that the sentence only seems to name", () => {
  const tiles = table("Year | Tiles", "2018 | 73,000", "2019 | 91,250").replaceAll("⏎", "\n");

  test.each([
    "The year before the fire of 2019, the mill made 73,000 tiles.",
    "In 2019 the mill made 250 tiles a day.",
  ])("is not offered as the right value of %j", (claim) =>
    expect(rule(claim, tiles).values.figures.filter(({ expected }) => expected)).toEqual([]),
  );

  test("proves no currency that its table does not give", () => {
    expect(statusOnceRead("Tiles were $91,250 in 2019.", tiles)).toMatch(/^unchecked.*currency/);
  });
});
