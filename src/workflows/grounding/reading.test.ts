import { expect, test } from "vitest";
import { realEncoders, testWithEncoders } from "../../../test/support/encoders.ts";
import { looseRun } from "../../../test/support/run.ts";
import { evidenceOf } from "../../../test/support/verify.ts";
import { NO_ENCODERS } from "../../encoders/encoders.ts";
import { HybridRelevance } from "../../search/relevance/relevance.ts";
import { proveEach } from "./ground.ts";

async function read(text, source, encoders) {
  const job = { run: looseRun().run, models: {}, encoders, relevance: new HybridRelevance(encoders) };
  const [ruling] = await proveEach(job, [{ text, evidence: [evidenceOf(source)] }]);
  return ruling;
}

const agreeing = {
  ...NO_ENCODERS,
  entail: async (pairs) => pairs.map(() => ({ entailment: 1, neutral: 0, contradiction: 0 })),
};
const MILL =
  "The mill made 8,462 tiles in 2021. It expects sales of $4 million. A rival opened nearby. The kiln closed.";

test("with nobody to read it, a claim says that its figures match and its wording was not read", async () => {
  expect(await read("In 2021 the mill turned out 8,462 tiles.", MILL, NO_ENCODERS)).toMatchObject({
    status: "unchecked",
    problems: [{ code: "wording_unread", values: { figuresMatch: true } }],
  });
});

test.each([
  ["a copy", "In 2021 the mill made 8,462 tiles.", MILL],
  ["a cell", "Aoba has 14 berths.", "| Pier | Berths |\n|---|---|\n| Aoba | 14 |\n| Karin | 9 |"],
])("%s needs no encoder", async (_, text, source) => {
  const unwanted = { ...NO_ENCODERS, entail: () => expect.unreachable("the encoder was loaded") };
  expect((await read(text, source, unwanted)).status).toBe("supported");
});

test.each([
  ["In 2021 the mill turned out 8,462 tiles.", "supported"],
  ["In 2021 the mill turned out 9,462 tiles.", "unsupported"],
  ["The mill had sales of $4 million.", "unchecked"],
  ["In 2021 the mill turned out 8,462 tiles for Okabe.", "unchecked"],
  ["The mill should make more tiles.", "unchecked"],
])("though the encoder agrees with everything, %j is %s", async (text, status) => {
  expect((await read(text, MILL, agreeing)).status).toBe(status);
});

testWithEncoders("the encoder confirms a paraphrase and a translation, and refutes nothing", async () => {
  const source = "The council rejected a proposal to raise the toll. The bridge is closed to lorries at night.";
  const claims = [
    "A plan to raise the toll was turned down by the council.",
    "橋は夜間、トラックは通行止めである。",
    "The council raised the toll.",
  ];
  const rulings = [];
  for (const claim of claims) rulings.push(await read(claim, source, realEncoders));
  expect(rulings.map(({ status, meaning }) => `${status} ${meaning.readBy}`)).toEqual([
    "supported entailment",
    "supported entailment",
    "unchecked entailment",
  ]);
});
