import { describeCases } from "../../test/support/verify.ts";

describeCases(
  "scales and spellings",
  `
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
? 回答者の25%が賛成した。
- 回答者の3.5%が賛成した。
# Of those asked, 66% cycle to work.
+ Two thirds of those asked cycle to work.
- A third of those asked cycle to work.
? Half of those asked cycle to work.
# 委員会は七人で構成され、年に四回開かれる。
+ 委員会は7人で構成される。
+ 委員会は年に4回開かれる。
- 委員会は九人で構成される。
? 委員会は年に三回開かれる。
# The club finished 7th, with the third largest crowd.
+ The club finished seventh.
? The club finished sixth.
? The club had the second largest crowd.
# The town has one hospital and six schools.
+ The town has 1 hospital.
? The town has two hospitals.
? The town has one school.
- The town has seven schools.
# 保証期間は1年半で、空き家率は14%である。
+ 保証期間は18か月である。
+ 空き家は7戸に1戸である。
- 空き家は4戸に1戸である。
# Repairs take two years and a half. Of the crew, 40% are new.
+ Repairs take 30 months.
- Three-quarters of the crew are new.`,
);

describeCases(
  "rounding and bounds",
  `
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
~ 工期は10か月から12か月を見込む。
+ 費用は3億〜5億円を見込む。
- 費用は3〜5万円を見込む。
- 工期は10〜12年を見込む。
# 対象は20歳以上の住民である。
- 対象は18歳以上の住民である。
# Orders came to 110,360. The council passed 15 bylaws.
+ Orders passed 100,000.
- The council passed 12 bylaws.
# Alder Mill did well. Headcount stood at 18,450.
? Alder Mill employs over 18,000 people.
# Delays fell to 41 in 2024.
? Delays fell to 41 in 2024, a six-year low.`,
);

describeCases(
  "units",
  `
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
? 支持率は52%上昇した。
- 支持率は4ポイント低下した。
# The bank raised its rate by 25 basis points to 4.5%.
+ The bank raised its rate by 0.25 percentage points.
- The bank raised its rate by 25%.
? The bank cut its rate to 4.5%.
? The bank raised its rate by 4.5%.
# Profit was SEK 412 million, and the plant emitted 3 Mt.
+ The plant emitted 3 million tonnes.
- Profit was NOK 412 million.
# The plan costs €12 per user per month.
- The plan costs €12 per user per year.
# 生産能力は月産5万台である。
- 生産能力は年産5万台である。
# The ship carries 24 cars.
- 船の定員は24人である。`,
);

describeCases(
  "direction",
  `
# 売上高は前年比8.1%増の540億円、営業利益は同2.4%減の31億円だった。
+ 売上高は前年比で8.1%増加した。
+ 営業利益は前年より2.4%減った。
+ 営業利益は31億円だった。
+ 営業利益は前年比▲2.4%だった。
- 売上高は前年比8.1%減少した。
- 営業利益は前年比2.4%増えた。
? 営業利益は前年比8.1%増えた。
? 営業利益は540億円だった。
# Exports grew 6% while imports declined 2%.
+ Imports were down 2%.
+ Exports saw a 6% increase.
? Imports grew 6%.
- Imports rose by 2%.
- Exports saw a 6% drop.
# The lowest temperature was -12°C.
+ The lowest temperature was minus 12 degrees Celsius.
? The lowest temperature was 12°C.
# 当期の営業損益は△45億円だった。
+ 当期の営業損益は45億円の赤字だった。
- 当期の営業損益は45億円の黒字だった。
# The firm posted a net loss of $30 million.
- The firm posted a net profit of $30 million.
# Unemployment went from 5.1% in 2021 to 4.2% in 2022.
+ Unemployment fell from 5.1% to 4.2%.
- Unemployment rose from 5.1% to 4.2%.
- Unemployment rose from 4.2% to 5.1%.
? Unemployment was 5.1% in 2022.
# Net income fell 8% to $311 million.
+ Net income declined to $311 million.
# Pay is 15% below the state median, and the county has lost 4,100 residents.
- Pay is 15% above the state median.
- The county has gained 4,100 residents.
# 営業利益は20億円、最終損益は▲32億円だった。
+ 最終損益は32億円の赤字だった。
# 空き家は900万戸と前回から51万戸増えた。配当は45円から60円に引き上げる。
? 空き家は51万戸である。
? 空き家は900万戸増えた。
? 配当は45円に引き上げる。`,
);

describeCases(
  "dates",
  `
# 同社は平成元年10月に創業し、2015年6月30日に上場した。
+ 同社は1989年10月に創業した。
+ 同社は平成27年に上場した。
+ 同社は1980年代に創業した。
- 同社は1990年に創業した。
? 同社は2015年に創業した。
? 同社は1989年に上場した。
- 同社は2015年10月に上場した。
- 同社は2015年6月3日に上場した。
# The museum was founded in 1921 and moved to Dock Street on 4 May 1987.
+ The museum moved to Dock Street on May 4, 1987.
+ The museum was founded in the 1920s.
? The museum was founded in 1987.
- The museum was founded in 1920.
- The museum moved to Dock Street on April 5, 1987.
# The fair runs March 6–9, 2025, and opens at 9:30 am.
+ The fair runs until March 9, 2025.
+ The fair opens at 9:30.
- The fair opens at 9:30 pm.
- The fair opens at 10:30 am.
- The fair runs March 6–8, 2025.
# In 2023 the ferry carried 412,300 passengers, up from 380,100 a year earlier.
~ The ferry carried 380,100 passengers in 2022.
? The ferry carried 380,100 passengers in 2023.
? The ferry carried 412,300 passengers in 2022.
# The games ran from 12 to 18 April 2015.
+ The games ran on April 12–18, 2015.
- The games ran from 11 to 18 April 2015.
# The singers are Iman, 25 and her sister Siham, 27, of Toronto.
+ Iman, 25, and Siham, 27, are singers.
? Siham is 25.
# Orders reached 910 in the third quarter of 2024.
+ Orders reached 910 in Q3 2024.
- Orders reached 910 in Q2 2024.
# 令和5年度の歳出は1,284億円で、前年度より3.2%減少した。
? 2022年度の歳出は1,284億円だった。
# On February 4, 2014, Ito stepped down as chief and Sato followed. Since Sato became chief in 2014, the firm has focused on cloud computing, its best idea since December 1999.
~ Sato, chief since February 2014, has focused on cloud computing.`,
);

describeCases(
  "names that are not figures",
  `
# 三重県と千葉県では、一時的に一部の五輪関連施設が統一基準で運営された。
+ 千葉県と三重県では五輪関連施設が統一基準で運営された。
# | Type | On order |⏎|---|---|⏎| A350-900 | 6 |
+ Six A350-900 are on order.
# The Boeing 737 landed with 140 passengers.
? The Boeing landed with 737 passengers.
# The 5G modem in the X200 uses Wi-Fi 6 and supports MP3 and 3D audio.
+ (1) The X200 supports 3D audio.
+ The modem in the X200 uses Wi-Fi 6 [2].
! The 5G modem in the X300 uses Wi-Fi 6.
- The modem in the X200 uses Wi-Fi 7.
- The X200 has 5 modems.`,
);

describeCases(
  "a cell's unit is its own",
  `
# The Tomari funicular carried 238,400 passengers. Its fare is 650 yen.
+ | Line | Passengers | Fare |⏎|---|---|---|⏎| Tomari funicular | 238,400 | 650 yen |
- | Line | Passengers | Fare |⏎|---|---|---|⏎| Tomari funicular | 238,400 | 650 dollars |
# 泊ケーブルの乗客は238,400人で、運賃は650円である。
+ | 路線 | 乗客 | 運賃 |⏎|---|---|---|⏎| 泊ケーブル | 238,400 | 650円 |`,
);

describeCases(
  "figures that only look alike",
  `
# November - 2015⏎⏎同社は2拠点を持つ。2023年度の売上は5億円だった。Der Anteil liegt bei 3,5 Prozent.
+ The report covers November 2015.
- 同社は2倍を持つ。
! 2023年の売上は5億円だった。
! The share is 35 percent.`,
);
