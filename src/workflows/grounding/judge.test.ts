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
