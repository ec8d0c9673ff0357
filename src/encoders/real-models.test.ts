import { expect } from "vitest";
import { realEncoders, testWithEncoders } from "../../test/support/encoders.ts";

const QUESTION = "ケーブルカーはいつ開業しましたか？";
const TEXTS = ["The funicular first took passengers in 1929.", "Electricity is the largest of its costs."];

testWithEncoders("the search encoders match a question with its answer in the other language", async () => {
  const [question, ...texts] = await realEncoders.embed([QUESTION, ...TEXTS]);
  const [near, far] = texts.map((vector) => vector.reduce((sum, value, at) => sum + value * question![at]!, 0));
  expect(near).toBeGreaterThan(far! + 0.1);
  const [answer, other] = await realEncoders.rerank(QUESTION, TEXTS);
  expect(answer).toBeGreaterThan(other! + 2);
});

testWithEncoders("the entailment encoder tells a paraphrase from its opposite", async () => {
  const premise = "The council rejected the proposal to raise the fare.";
  const hypotheses = ["議会は運賃の値上げ案を否決した。", "The council approved the proposal to raise the fare."];
  const [same, opposite] = await realEncoders.entail(hypotheses.map((hypothesis) => ({ premise, hypothesis })));
  expect(same?.entailment).toBeGreaterThan(0.5);
  expect(opposite?.contradiction).toBeGreaterThan(0.9);
});
