import { expect, test } from "vitest";
import { previews } from "./preview.ts";

const preview = (asked, text) => previews(asked, [{ source: { uri: "doc:1", title: "Notes" }, text }])[0].text;
const FILLER =
  "The station stands among cedars on the northern slope, where the morning fog lingers well into the day and visitors who have come up from the town often stop for a while to rest before they go on to the summit shrine.";

test("a short passage stays as it is", () => {
  const text = "The fare is 650 yen. Children ride free.";
  expect(preview("fare", text)).toBe(text);
});

test("a long one keeps its nearest sentences in their own order, and marks each gap once", () => {
  const text = `${FILLER} The adult fare rose in 2019. ${FILLER} ${FILLER} A return fare is 650 yen.`;
  expect(preview("return fare", text)).toBe(`${FILLER}\nThe adult fare rose in 2019.\n[…]\nA return fare is 650 yen.`);
  expect(preview("return fare", text).length).toBeLessThan(text.length / 2);
});

test("Japanese is shortened too", () => {
  const filler =
    "駅は北側の斜面の杉林の中にあり、朝の霧が昼近くまで残るため、町から来た人の多くがここで休んでから山頂の神社へ向かう。";
  const text = `${filler}${filler}往復の運賃は、大人が1人あたり650円で、小学生以下の子どもはその半額である。${filler}`;
  expect(preview("運賃はいくらか", text)).toMatch(/^\[…\]\n往復の運賃は.*である。\n\[…\]$/);
});

test("rows stand under their header", () => {
  const rows = Array.from({ length: 30 }, (_, n) => `| ${1990 + n} | ${100 + n} |`);
  const shown = preview("riders in 2015", ["| Year | Riders |", "|---|---|", ...rows].join("\n")).split("\n");
  expect(shown[0]).toBe("| Year | Riders |");
  expect(shown).toContain("| 2015 | 125 |");
  expect(shown.filter((line) => line.includes("Year"))).toHaveLength(1);
  expect(shown.length).toBeLessThan(15);
});

test("with no word in common, the passage's opening is shown", () => {
  expect(preview("運賃", `Fares are set by the town. ${FILLER} ${FILLER}`)).toMatch(/^Fares are set by the town\./);
});

test("a header is repeated when another table has come between", () => {
  const table = (name, row) => `| Year | ${name} |\n|---|---|\n| ${row} |`;
  const tables = [table("Riders", "2014 | 120"), table("Fare", "2014 | 650"), table("Riders", "2015 | 125")];
  const shown = preview("riders and fare by year", [...tables, FILLER, FILLER].join("\n\n"));
  expect(shown).toContain("| 2014 | 650 |\n| Year | Riders |\n| 2015 | 125 |");
});
