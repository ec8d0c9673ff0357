import { expect, test } from "vitest";
import { looseRun } from "../../../test/support/run.ts";
import { evidenceOf } from "../../../test/support/verify.ts";
import { NO_ENCODERS } from "../../encoders/encoders.ts";
import { assemble } from "./assemble.ts";
import { groundParts } from "./ground.ts";

/** Grounds a draft on one passage, with a judge that gives each claim the same verdict. */
async function judged(draft, source, verdict, lang = "en") {
  const prompts = [];
  const judge = {
    limits: () => ({ contextTokens: 100_000 }),
    async structured(_, prompt, schema) {
      prompts.push(prompt);
      return schema.parse({ verdicts: Array.from({ length: 25 }, (_, at) => ({ claim: at + 1, ...verdict })) });
    },
  };
  const evidence = [evidenceOf(source)];
  const job = { run: looseRun({ lang }).run, models: { judge }, encoders: NO_ENCODERS };
  return { ...assemble(await groundParts(job, { draft, evidence }), evidence, lang), prompts };
}

test("a translated quotation is kept, marked, with its original", async () => {
  const source = 'The chair said: "We will hire in the spring."';
  const quotation = "春には採用を行うつもりだ";
  const translations = [{ quotation, original: "We will hire in the spring" }];
  const verdict = { verdict: "supported", quote: "The chair said", translations };
  const { text, claims } = await judged(`会長は「${quotation}」と述べた[E1]。`, source, verdict, "ja");
  expect(text).toContain(`会長は「${quotation}」（訳）と述べた。`);
  expect(claims).toMatchObject([{ status: "supported", translations: [{ original: "We will hire in the spring" }] }]);

  const unbound = await judged(`会長は「${quotation}」と述べた[E1]。`, source, { ...verdict, translations: [] }, "ja");
  expect(unbound.claims).toMatchObject([{ status: "unsupported", span: null }]);
});

test("a copy costs no call, and the rest are read in several batches", async () => {
  const source = "The pier was closed for repairs.";
  expect((await judged(`${source} [E1]`, source, {})).prompts).toEqual([]);

  const draft = [..."abcdefghijklmnopqrst"]
    .map((letter) => `Repairs shut the pier, ${letter}${letter} [E1].`)
    .join(" ");
  const { claims, prompts } = await judged(draft, source, { verdict: "supported", quote: "closed for repairs" });
  expect(prompts).toHaveLength(3);
  expect(new Set(claims.map(({ readBy }) => readBy))).toEqual(new Set(["judge"]));
});

test("what the judge rules an inference is an opinion, though its figure is right", async () => {
  const source = "The pier took 4,200 calls.";
  const { claims } = await judged("At 4,200 calls the pier is a success [E1].", source, {
    verdict: "inference",
    quote: "",
  });
  expect(claims).toMatchObject([{ kind: "opinion", status: "unchecked", checkedBy: ["rules", "judge"] }]);
});

test("a caveat with a date that no source has is listed when it goes", async () => {
  const draft = "桟橋は閉鎖された[E1]。2024年2月以降の動向は資料にない。";
  const { claims } = await judged(draft, "桟橋は閉鎖された。", { verdict: "inference", quote: "" }, "ja");
  expect(claims[1]).toMatchObject({ text: "2024年2月以降の動向は資料にない。", span: null });
});

const YARD =
  "The yard opened in 1853. Ships were few at first. The dock was flooded in 1875. It had 40 cranes and 15 sheds.";
const binding = (figure, source) => ({
  figure,
  evidence: "E1",
  quote: null,
  row: null,
  column: null,
  formula: null,
  ...source,
});

test("a true figure that code cannot place is kept on the judge's formula, and is stored with it", async () => {
  const verdict = {
    verdict: "supported",
    quote: "40 cranes and 15 sheds",
    bindings: [binding("600", { formula: "40 * 15" })],
  };
  const draft = "Cranes could be paired with sheds in 600 ways [E1].";
  const { claims, text } = await judged(draft, YARD, verdict);
  expect(text).toContain("600 ways");
  expect(claims).toMatchObject([{ status: "supported", figures: [{ text: "600", binding: { kind: "formula" } }] }]);
  expect((await judged(draft, YARD, { ...verdict, bindings: [] })).claims[0].span).toBeNull();
});

test.each([
  ["a span that lacks it", { quote: "It had 40 cranes" }],
  ["words that the evidence lacks", { quote: "It had 7,654 cranes" }],
  ["a cell that is not there", { row: "Yard", column: "Cranes" }],
  ["itself", { formula: "7654" }],
  ["a formula that hides it", { formula: "40 * 0 + 7654" }],
  ["a formula that gives another value", { formula: "40 * 15" }],
])("a judge cannot pass an invented figure by binding it to %s", async (_, source) => {
  const verdict = { verdict: "supported", quote: "It had 40 cranes", bindings: [binding("7,654", source)] };
  const { text, claims } = await judged("The yard had 7,654 cranes [E1].", YARD, verdict);
  expect([text.includes("7,654"), claims[0].status]).toEqual([false, "unsupported"]);
});

test("no proposal overrides the cell that a sentence names", async () => {
  const table = "| Group | Rate |\n|---|---|\n| Smokers | 31% |\n| Non-smokers | 12% |";
  const bindings = [binding("12%", { row: "Non-smokers", column: "Rate" })];
  const { claims } = await judged("The rate for smokers is 12% [E1].", table, {
    verdict: "supported",
    quote: "Non-smokers | 12%",
    bindings,
  });
  expect(claims).toMatchObject([
    { status: "unsupported", figures: [{ expected: "31%", binding: { row: "Smokers" } }] },
  ]);
});
