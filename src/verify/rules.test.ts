import { describe, expect, test } from "vitest";
import { statusOf } from "../../test/support/verify.ts";

/** Under each source (#), claims that are supported (+), unsupported (-), unchecked (?), or at least not supported (!). */
const CASES = {
  "scales and spellings": `
# 町の予算は2億5,000万円で、職員は千二百人いる。
+ 町の予算は2.5億円である。
+ 町の予算は250百万円である。
+ 町の職員は1,200人いる。
+ 町の予算は二億五千万円である。
- 町の予算は25億円である。
- 町の予算は2,500万円である。
- 町の職員は1,020人いる。
# The fund holds €1.25bn and has 2.4m members.
+ The fund holds 1,250 million euros.
+ The fund has 2,400,000 members.
- The fund holds $1.25 billion.
- The fund has 24 million members.
# The stadium seats forty-five thousand people and cost half a million dollars.
+ The stadium seats 45,000 people.
+ The stadium cost $500,000.
- The stadium seats 4,500 people.
- The stadium cost $1 million.
# The dose was 0.25 mg, given to 1,048 patients.
+ The dose was 0.25 milligrams.
+ About 1,000 patients were given the dose.
- The dose was 25 mg.
- The dose was 0.25 g.
- The dose was given to 48 patients.
- The dose was given to 1,084 patients.
# 回答者の3割5分が賛成し、4人に1人が反対した。
+ 回答者の35%が賛成した。
+ 回答者の25%が反対した。
- 回答者の25%が賛成した。
- 回答者の3.5%が賛成した。
# Of those asked, 66% cycle to work.
+ Two thirds of those asked cycle to work.
- A third of those asked cycle to work.
- Half of those asked cycle to work.
# 委員会は七人で構成され、年に四回開かれる。
+ 委員会は7人で構成される。
+ 委員会は年に4回開かれる。
- 委員会は九人で構成される。
- 委員会は年に三回開かれる。
# The town has one hospital and six schools.
+ The town has 1 hospital.
- The town has two hospitals.
- The town has one school.
- The town has seven schools.`,
  "rounding and bounds": `
# The plant made 8,462 engines, a yield of 93.46%.
+ The plant made about 8,500 engines.
+ The plant made nearly 8,500 engines.
+ The plant made over 8,000 engines.
+ The plant made fewer than 9,000 engines.
+ The plant made between 8,000 and 9,000 engines.
+ The plant's yield was 93.5%.
+ The plant's yield was 93%.
- The plant's yield was 93.4%.
- The plant's yield was 90%.
- The plant made about 9,000 engines.
- The plant made at least 8,500 engines.
- The plant made at most 8,000 engines.
- The plant made 8,460.5 engines.
# 応募者は4,870人だった。
+ 応募者は5,000人弱だった。
+ 応募者は5,000人に満たなかった。
+ 応募者は5,000人未満だった。
+ 応募者は4,800人余りだった。
+ 応募者は5,000人近くだった。
+ 応募者は5,000人を下回った。
- 応募者は5,000人を上回った。
- 応募者は5,000人以上だった。
- 応募者は4,000人以下だった。
# 会員数は980人である。
+ 会員数は1,000人に届かない。
+ 会員は100人を超える。
# More than 300 homes were flooded.
+ Over 300 homes were flooded.
+ At least 300 homes were flooded.
- Fewer than 300 homes were flooded.
- More than 400 homes were flooded.
# The repair takes 3–5 weeks and costs $2 to $4 million.
+ The repair takes three to five weeks.
+ The repair costs between $2 million and $4 million.
+ The repair takes up to 5 weeks.
- The repair takes 3–6 weeks.
- The repair takes 3–5 months.
! The repair takes 5 weeks.
# 工期は10〜12か月で、費用は3〜5億円を見込む。
+ 工期は10か月から12か月を見込む。
+ 費用は3億〜5億円を見込む。
- 費用は3〜5万円を見込む。
- 工期は10〜12年を見込む。`,
  units: `
# The tank holds 2,500 litres, weighs 1.2 tonnes and is kept at 4°C.
+ The tank weighs 1,200 kg.
+ The tank holds 2.5 cubic metres.
+ The tank is kept at 39°F.
- The tank holds 2,500 gallons.
- The tank weighs 1.2 kg.
- The tank is kept at 4°F.
# The farm generates 50 MW, and a lease costs $900 per month.
+ The farm generates 50 megawatts.
- The farm generates 50 MWh.
- The farm generates 50 kW.
- A lease costs $900 per year.
# 展示会には120社が出展し、会場の広さは3ヘクタールだった。
+ 会場の広さは3万平方メートルだった。
- 展示会には120人が出展した。
- 会場の広さは3平方キロメートルだった。
# 支持率は前月から4ポイント上昇し、52%となった。
+ 支持率は52%に上昇した。
+ 支持率は4ポイント上がった。
- 支持率は4%上昇した。
- 支持率は52%上昇した。
- 支持率は4ポイント低下した。
# The bank raised its rate by 25 basis points to 4.5%.
+ The bank raised its rate by 0.25 percentage points.
- The bank raised its rate by 25%.
- The bank cut its rate to 4.5%.
- The bank raised its rate by 4.5%.`,
  direction: `
# 売上高は前年比8.1%増の540億円、営業利益は同2.4%減の31億円だった。
+ 売上高は前年比で8.1%増加した。
+ 営業利益は前年より2.4%減った。
+ 営業利益は31億円だった。
+ 営業利益は前年比▲2.4%だった。
- 売上高は前年比8.1%減少した。
- 営業利益は前年比2.4%増えた。
- 営業利益は前年比8.1%増えた。
- 営業利益は540億円だった。
# Exports grew 6% while imports declined 2%.
+ Imports were down 2%.
+ Exports saw a 6% increase.
- Imports grew 6%.
- Imports rose by 2%.
- Exports saw a 6% drop.
# The lowest temperature was -12°C.
+ The lowest temperature was minus 12 degrees Celsius.
- The lowest temperature was 12°C.
# 当期の営業損益は△45億円だった。
+ 当期の営業損益は45億円の赤字だった。
- 当期の営業損益は45億円の黒字だった。
# The firm posted a net loss of $30 million.
- The firm posted a net profit of $30 million.
# Unemployment went from 5.1% in 2021 to 4.2% in 2022.
+ Unemployment fell from 5.1% to 4.2%.
- Unemployment rose from 5.1% to 4.2%.
- Unemployment rose from 4.2% to 5.1%.
- Unemployment was 5.1% in 2022.`,
  dates: `
# 同社は平成元年10月に創業し、2015年6月30日に上場した。
+ 同社は1989年10月に創業した。
+ 同社は平成27年に上場した。
+ 同社は1980年代に創業した。
- 同社は1990年に創業した。
- 同社は2015年に創業した。
- 同社は1989年に上場した。
- 同社は2015年10月に上場した。
- 同社は2015年6月3日に上場した。
# The museum was founded in 1921 and moved to Dock Street on 4 May 1987.
+ The museum moved to Dock Street on May 4, 1987.
+ The museum was founded in the 1920s.
- The museum was founded in 1987.
- The museum was founded in 1920.
- The museum moved to Dock Street on April 5, 1987.
# The fair runs March 6–9, 2025, and opens at 9:30 am.
+ The fair runs until March 9, 2025.
+ The fair opens at 9:30.
- The fair opens at 9:30 pm.
- The fair opens at 10:30 am.
- The fair runs March 6–8, 2025.
# In 2023 the ferry carried 412,300 passengers, up from 380,100 a year earlier.
+ The ferry carried 380,100 passengers in 2022.
- The ferry carried 380,100 passengers in 2023.
- The ferry carried 412,300 passengers in 2022.
# The games ran from 12 to 18 April 2015.
+ The games ran on April 12–18, 2015.
- The games ran from 11 to 18 April 2015.
# The singers are Iman, 25 and her sister Siham, 27, of Toronto.
+ Iman, 25, and Siham, 27, are singers.
- Siham is 25.
# Orders reached 910 in the third quarter of 2024.
+ Orders reached 910 in Q3 2024.
- Orders reached 910 in Q2 2024.`,
  "names that are not figures": `
# 三重県と千葉県では、一時的に一部の五輪関連施設が統一基準で運営された。
+ 千葉県と三重県では五輪関連施設が統一基準で運営された。
# The Boeing 737 landed with 140 passengers.
- The Boeing landed with 737 passengers.
# The 5G modem in the X200 uses Wi-Fi 6 and supports MP3 and 3D audio.
+ (1) The X200 supports 3D audio.
+ The modem in the X200 uses Wi-Fi 6 [2].
! The 5G modem in the X300 uses Wi-Fi 6.
- The modem in the X200 uses Wi-Fi 7.
- The X200 has 5 modems.`,
  "whose figure it is": `
# 東店の売上は120万円、西店は95万円、南店は143万円だった。
+ 西店の売上は95万円だった。
+ 南店の売上は143万円、東店は120万円だった。
- 西店の売上は120万円だった。
- 西店の売上は143万円だった。
- 東店の売上は95万円だった。
- 東店の売上は95万円、西店は120万円だった。
# Alder Mill has 340 staff and 4 sites. Birch Works is smaller. It has 95 staff and 2 sites.
+ Birch Works has 95 staff.
+ Alder Mill has 4 sites.
- Alder Mill has 95 staff.
- Birch Works has 4 sites.
- Alder Mill has 340 sites.
- Birch Works has more than 300 staff.
# Norway and Chile produced 1,500 and 720 tonnes, respectively.
+ Chile produced 720 tonnes.
+ Norway produced 1,500 tonnes.
- Chile produced 1,500 tonnes.
- Norway produced 720 tonnes.
# Revenue was $80 million and profit was $12 million in 2021.
+ Revenue was $80 million in 2021.
+ In 2021 profit was $12 million on revenue of $80 million.
- Profit was $80 million in 2021.
- Revenue was $12 million.
# 第1工場は月に300台、第2工場は月に450台を生産する。
+ 第2工場は月に450台を生産する。
- 第2工場は月に300台を生産する。
# Plan A costs $20. Plan B costs $35.
+ Plan B costs $35.
- Plan A costs $35.
- Plan B costs $20.
# The crash killed 3 people and injured 41.
+ The crash injured 41 people.
- The crash killed 41 people.
- The crash injured three people.
# 2022年の来場者は3万人だった。2023年の来場者は4万人だった。
+ 来場者は2022年の3万人から2023年には4万人に増えた。
+ 2023年の来場者は3万人から4万人に増えた。
- 2023年の来場者は3万人だった。
# 男性の平均寿命は81.1歳、女性は87.1歳である。
+ 女性の平均寿命は87.1歳である。
- 女性の平均寿命は81.1歳である。
# The survey drew 640 replies from teachers and 210 from parents.
+ Parents sent 210 replies to the survey.
- The survey drew 640 replies from parents.
- The survey drew 210 replies from teachers.
# りんごは150円、みかんは80円で売られている。
+ みかんは80円で売られている。
- みかんは150円で売られている。
# 北浜市の人口は48万人である。
! 南原市の人口は48万人である。
# Alder Mill employs 340 people. Birch Works lies across the river.
! Birch Works employs 340 people.`,
  tables: `
# (in thousands of dollars)⏎⏎| | 2022 | 2023 |⏎|---|---|---|⏎| Sales | 1,950 | 2,040 |⏎| Net income | (120) | 85 |⏎| Employees | 64 | 71 |
+ Sales were $2.04 million in 2023.
+ Sales were $1,950,000 in 2022.
+ Net income was -$120,000 in 2022.
+ There were 71 employees in 2023.
+ | Item | 2023 ($ thousand) |⏎|---|---|⏎| Sales | 2,040 |
- Sales were $2,040 in 2023.
- Sales were $1.95 million in 2023.
- Net income was $120,000 in 2022.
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
- South had 40 orders in January 2024.`,
  "derived figures": `
# The east wing has 120 beds and the west wing has 80 beds.
+ The east wing has 120 beds and the west wing 80, a total of 200.
+ The east wing has 120 beds, 40 more than the west wing's 80.
+ With 120 beds, the east wing has 1.5 times the west wing's 80.
- The east wing has 120 beds and the west wing 80, a total of 210.
- With 120 beds, the east wing has three times the west wing's 80.
- The wings have 200 beds.
- The east wing has 120 beds, the west wing 80 and the north wing 200.
# 売上は2022年に400億円、2023年に340億円だった。
+ 売上は2022年の400億円から2023年の340億円へ15%減少した。
+ 売上は400億円から340億円へ60億円減った。
- 売上は2022年の400億円から2023年の340億円へ15%増加した。
- 売上は2022年の400億円から2023年の340億円へ17.6%減少した。
- 売上は2022年の400億円から2023年の340億円へ85%減少した。
# 応募者は500人で、合格者は125人だった。
+ 応募者500人のうち合格者は125人で、合格率は25%だった。
- 応募者500人のうち合格者は125人で、合格率は40%だった。
# Turnout was 48% in 2019 and 55% in 2023.
+ Turnout rose from 48% in 2019 to 55% in 2023, a gain of 7 percentage points.
- Turnout rose from 48% in 2019 to 55% in 2023, a gain of 7%.`,
  quotations: `
# The chair said: "We expect to hire, but not before the spring." She spoke in Leeds.
+ The chair said "we expect to hire … not before the spring".
- The chair said "We expect to hire before the spring."
- The chair said 'We plan to hire in the spring'.
# 知事は「予算は増やさない。約束する」と答えた。
+ 知事は「予算は増やさない」と答えた。
- 知事は「予算は増やす」と答えた。`,
  wording: `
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
  "across languages": `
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
};

const EXPECTED = { "+": /^supported/, "-": /^unsupported/, "?": /^unchecked/, "!": /^un/ };

describe.each(Object.entries(CASES))("%s", (_, lines) => {
  let source = "";
  for (const line of lines.trim().split("\n")) {
    const [mark, text] = [line[0], line.slice(2).replaceAll("⏎", "\n")];
    if (mark === "#") source = text;
    const against = source;
    if (mark !== "#") test(line, () => expect(statusOf(text, against)).toMatch(EXPECTED[mark]));
  }
});
