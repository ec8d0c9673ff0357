import { expect, test } from "vitest";
import { corrected, correctionsOf } from "./corrections.ts";

/** Corrects the figure that `plain` has between ⟦ and ⟧. */
function correct(markdown: string, plain: string, expected: string) {
  const [before, text, after] = plain.split(/[⟦⟧]/);
  const figure = { text, span: [before.length, before.length + text.length], status: "refuted", expected };
  const claim = { id: "C1", text: before + text + after, span: [7, 7 + markdown.length], figures: [figure] };
  const whole = `Title\n\n${markdown}`;
  return corrected(whole, correctionsOf({ text: whole, claims: [claim] })).slice(7);
}

test.for([
  ["In 2025, 5 came and 5 left.", "In 2025, 5 came and ⟦5⟧ left.", "12", "In 2025, 5 came and 12 left."],
  ["It cost **1,250** yen.", "It cost ⟦1,250 yen⟧.", "980 yen", "It cost **980** yen."],
  ["[See](https://a.example/40) 40[^40].", "See ⟦40⟧.", "400", "[See](https://a.example/40) 400[^40]."],
  ["| East | 110 | 11 |", "Region: East; 2011: 110; 2012: ⟦11⟧", "1", "| East | 110 | 1 |"],
  ["売上は１２億円だった。", "売上は⟦１２億円⟧だった。", "１５億円", "売上は１５億円だった。"],
  ["| 2024 | 2024 |", "2024: 2024; Count: ⟦2024⟧", "7", "| 2024 | 2024 |"],
])(
  "a correction changes its own figure alone, or nothing where that is in doubt: %s",
  ([markdown, plain, right, after]) => {
    expect(correct(markdown, plain, right)).toBe(after);
  },
);
