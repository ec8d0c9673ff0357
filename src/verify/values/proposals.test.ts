import { expect, test } from "vitest";
import { evidenceOf, rule } from "../../../test/support/verify.ts";
import { proposalOf } from "./proposals.ts";

const EVIDENCE = [
  evidenceOf("| Town | Ferries | Riders |\n|---|---|---|\n| Aston | 14 | 52,310 |\n| Brook | 9 | 18,470 |"),
  evidenceOf("The pier cost ¥310 million. The terminal cost ¥245 million.", { label: "E2" }),
];

const valuesOf = (sentence, proposals = []) => rule(sentence, EVIDENCE, { proposals }).values;

test.each([
  ["a cell", "アストンの利用者は52,310人だった。", { figure: "52,310人", row: "Aston", column: "Riders" }, "cell"],
  [
    "a row's words",
    "アストンの利用者は52,310人だった。",
    { figure: "52,310", quote: "| Aston | 14 | 52,310 |" },
    "cell",
  ],
  [
    "a formula",
    "桟橋の利用者1人につき5,926円かかった。",
    { figure: "5,926円", formula: "310 million / 52,310" },
    "formula",
  ],
])("%s that is proposed binds a figure that the rules cannot place", (_, sentence, proposal, kind) => {
  const figureOf = ({ figures }) => figures.at(-1);
  expect(valuesOf(sentence).outcome).not.toBe("proved");
  const bound = figureOf(valuesOf(sentence, [proposal]));
  expect(bound).toMatchObject({ status: "found", binding: { kind } });
  expect(figureOf(valuesOf(sentence, proposalOf(bound))).binding).toEqual(bound.binding);
});

test.each([
  { row: "Aston", column: "Riders" },
  { quote: "Aston had 77,310 riders." },
  { quote: "The pier cost ¥310 million." },
  { formula: "77,310 + 0" },
  { formula: "52,310 + 25,000" },
  { formula: "52,310 + 18,470 = 77,310" },
  { formula: "52,310 / 52,310 * 30 * 3 * (28 * 30 + 1 * 19)" },
])("an invented figure does not pass by %j", (proposal) => {
  expect(valuesOf("アストンの利用者は77,310人だった。", [{ figure: "77,310人", ...proposal }]).outcome).toBe("refuted");
});

test("no proposal overrides the cell that a sentence plainly names", () => {
  const { outcome, figures } = valuesOf("Aston had 18,470 riders.", [
    { figure: "18,470", row: "Brook", column: "Riders" },
  ]);
  expect([outcome, figures[0].expected]).toEqual(["refuted", "52,310"]);
});
