import { describeCases } from "../../../test/support/verify.ts";

describeCases(
  "a copy with something turned round",
  `
# The roof cost $40,000, against a quote of $32,000. The tank must stay below 60 °C.
- The roof cost $32,000, against a quote of $40,000.
- The tank must stay above 60 °C.
~ The roof cost more than $32,000, against a quote of less than $40,000.
# 参加者は80人から120人に増加した。70歳以上の住民は無料である。
- 参加者は120人から80人に増加した。
- 参加者は80人から120人に減少した。
- 70歳未満の住民は無料である。
# Sales were 100 in 2023, and 90 in 2022. The boxes hold 6, 12 or 24 eggs.
~ Sales were 90 in 2022, and 100 in 2023.
~ Sales were 90.
~ The boxes hold 24, 12 or 6 eggs.
# In the north, rents moved. Rents rose 4%. In the south it was otherwise. Rents fell by 4%.
~ Rents fell 4%.`,
);
