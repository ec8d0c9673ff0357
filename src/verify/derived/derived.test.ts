import { describeCases } from "../../../test/support/verify.ts";

describeCases(
  "derived figures",
  `
# The east wing has 120 beds and the west wing has 80 beds.
+ The east wing has 120 beds and the west wing 80, a total of 200.
+ The east wing has 120 beds, 40 more than the west wing's 80.
+ With 120 beds, the east wing has 1.5 times the west wing's 80.
- The east wing has 120 beds and the west wing 80, a total of 210.
? With 120 beds, the east wing has three times the west wing's 80.
? The wings have 200 beds.
- The wings have 230 beds.
? The east wing has 120 beds, the west wing 80 and the north wing 200.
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
- Turnout rose from 48% in 2019 to 55% in 2023, a gain of 7%.
# The bill fell from ¥96 million in 2022 to ¥54 million in 2024. The ship cost ¥1.86 billion, and a grant covered half of it.
+ The bill fell from ¥96 million to ¥54 million, a saving of ¥42 million.
+ A grant covered half of the ¥1.86 billion, or ¥930 million.
- The bill fell from ¥96 million to ¥54 million, a saving of ¥52 million.
- A grant covered half of the ¥1.86 billion, or ¥980 million.
# 動力費は9,600万円から5,400万円に下がった。宿泊は台湾が18万人泊、韓国が12万人泊だった。
+ 動力費は9,600万円から5,400万円へと4,200万円（約44%）減少した。
+ 台湾（18万人泊）と韓国（12万人泊）を合わせると30万人泊になる。
- 動力費は9,600万円から5,400万円へと4,200万円（約44%）増加した。`,
);

describeCases(
  "a change over time without its operands",
  `
# | Year | Passengers | Cars |⏎|---|---|---|⏎| 2019 | 400,000 | 50,000 |⏎| 2023 | 420,000 | 52,000 |⏎| 2024 | 462,000 | 39,000 |
+ Passengers rose 10% in 2024.
+ Cars fell by 11,000 between 2019 and 2024.
+ Passengers grew from 400,000 in 2019 to 462,000 in 2024, a compound annual rate of 2.9%.
+ Passengers were 462,000 in 2024, 15.5% above the 400,000 of 2019.
- Passengers fell 10% in 2024.
- Cars rose 10% in 2024.
? Passengers rose 5% in 2023.
? Passengers rose 10% between 2019 and 2024.
- Bicycles rose 10% in 2024.
# 2022年度の受験者数は13,105人だった。2023年度の受験者数は11,960人だった。
~ 2023年度の受験者数は前年度より8.7%減少した。
- 2023年度の受験者数は前年度より9.6%減少した。`,
);

describeCases(
  "from figures and dates in prose",
  `
# The ships came in 1853. The treaty port was busy, and the railway opened in 1875. Operating margin widened to 11.0% from 9.5%.
~ 鉄道の開通は来航の22年後だった。
~ The railway opened 22 years later.
+ The operating margin widened by 1.5 points.
- The operating margin widened by 2.5 points.`,
);

describeCases(
  "a figure that may follow from the evidence is a doubt, and one that cannot is refuted",
  `
# The bridge cost $92 million, against a budget of $80 million. Three of its twelve piers are new. Work took 35 weeks.
? The bridge ran $12 million, or 15%, over budget.
? A quarter of the piers are new.
? Work took about eight months.
- The bridge ran $19 million over budget.
- The bridge cost $29 million.
- Work took 35 months.
# 回答者400人のうち260人が賛成した。切符は10枚で2,000円である。保守は年間120時間かかる。半年間の来場者は9,000人だった。
? 回答者の65%が賛成した。
? 切符は1枚あたり200円である。
? 保守は月10時間かかる。
+ 6か月間の来場者は9,000人だった。
- 回答者の72%が賛成した。
- 保守は週120時間かかる。
# Aldby has 120 staff, Brayton has 85 and Colne has 45. A pass costs £12 a month. 入院費は日額5,400円である。
? The three sites have 250 staff.
? Aldby has 48% of the staff.
? A pass costs £144 a year.
+ 入院費は1日5,400円である。
- The three sites have 350 staff.
# The line was shut from 08:10 to 09:40. Storage grew from 500 TB to 1.5 PB.
? The line was shut for 90 minutes.
? Storage grew by 200%.
- The line was shut for 50 minutes.
- Storage fell by 67%.`,
);

describeCases(
  "what a source leaves unsaid refutes nothing",
  `
# The firing takes 35 minutes, down from 50.
? The firing is 15 minutes shorter.
- The firing is 19 minutes shorter.
# 窯の使用料は月額基本料金7万円である。
? 窯の使用料は年間84万円になる。
- 窯の使用料は年間93万円になる。
# 生産は例年の121%だった。
? 生産は例年を2割ほど上回った。
# The tiles were ordered on 3 May 2019, and came on 24 May.
? The tiles took three weeks to come.
- The tiles took 47 days to come.
# 窯場の記録(2019年5月)⏎⏎24日には窯が止まった。
? 窯は5月24日に止まった。
- 窯は5月23日に止まった。
- 窯は6月24日に止まった。`,
);

describeCases(
  "a count in words excuses no wrong figure of another sentence",
  `
# The mill employed 1,461 people. It will rebuild one of its two kilns.
- The mill employed 1,463 people.
# The mill employed 461 people and two apprentices.
? In all, 463 people worked at the mill.`,
);

describeCases(
  "a true figure that its sentence does not derive is not refuted",
  `
# | Year | Kiln | Sales | Profit |⏎| --- | --- | --- | --- |⏎| 2018 | Alder | 1,410 | 160 |⏎| 2019 | Alder | 1,730 | 245 |
? In 2019 Alder made a margin of 14.2%.
- In 2019 Alder made a margin of 17.9%.
? That is 320 more than before.
- That is 347 more than before.
# The new kiln cost £840,000. A grant covered half of it.
? The grant was £420,000.`,
);
