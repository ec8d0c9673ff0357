import { expect, test } from "vitest";
import {
  agentWith,
  agreeingJudge,
  FUNICULAR,
  labelOf,
  QUESTION,
  RESEARCH_ROLES,
  scriptedAgent,
} from "../../../test/support/agent.ts";
import { UsageError } from "../../index.ts";

const ACCEPT = { advice: "", complete: true, queries: [] };
const trueAnswer = (request) => ({
  answer: `In 2022 the Tomari funicular carried 238,400 passengers [${labelOf(request, "238,400")}].`,
  found: true,
});

test("a good answer costs two round trips: the reviewer and the judge read it together", async () => {
  let meet = () => {};
  const judgeAsked = new Promise<void>((resolve) => {
    meet = resolve;
  });
  const { agent, model } = await scriptedAgent(
    {
      writer: (request) => ({ ...trueAnswer(request), answer: trueAnswer(request).answer.replace("carried", "took") }),
      reviewer: () => judgeAsked.then(() => ACCEPT),
      judge() {
        meet();
        return { verdicts: [{ claim: 1, verdict: "supported", quote: "carried 238,400 passengers" }] };
      },
    },
    { docs: FUNICULAR },
  );
  const result = await agent.ask(QUESTION).result;
  expect(result.status).toBe("complete");
  expect(result.claims).toMatchObject([{ status: "supported", checkedBy: ["rules", "judge"] }]);
  expect(model.requests).toHaveLength(3);
});

test("a greeting is answered again when the reviewer objects, and the advice is never the answer", async () => {
  const { agent, asked } = await scriptedAgent({
    writer: ({ user }) => (user.includes("もっと親しみを") ? "こんにちは！元気です。" : "はい。"),
    reviewer: ({ user }) =>
      user.endsWith("はい。") ? { advice: "もっと親しみを込めて", complete: false, queries: [] } : ACCEPT,
  });
  const result = await agent.ask("こんにちは～、元気ですか").result;
  expect(result).toMatchObject({
    status: "complete",
    text: "こんにちは！元気です。\n",
    warnings: [{ code: "model_only" }],
  });
  expect(result.claims.map((claim) => claim.status)).toEqual(["unchecked", "unchecked"]);
  expect(asked("writer")).toHaveLength(2);
});

test("a reviewer that never accepts is bounded, with a warning", async () => {
  const { agent, asked } = await scriptedAgent(
    { ...RESEARCH_ROLES, writer: trueAnswer, reviewer: () => ({ advice: "More.", complete: false, queries: [] }) },
    { docs: FUNICULAR },
  );
  const result = await agent.ask(QUESTION).result;
  expect(result).toMatchObject({ status: "complete", warnings: [{ code: "not_accepted" }] });
  expect(asked("writer")).toHaveLength(3);
});

test("the reviewer's queries reach sources in another language", async () => {
  const { agent } = await scriptedAgent(
    {
      writer: (request) => ({
        answer: `2022年の乗客は238,400人だった[${labelOf(request, "238,400")}]。`,
        found: true,
      }),
      reviewer: ({ user }) =>
        user.includes("238,400") ? ACCEPT : { advice: "", complete: false, queries: ["funicular passengers"] },
      judge: () => ({ verdicts: [{ claim: 1, verdict: "supported", quote: "carried 238,400 passengers" }] }),
    },
    { docs: FUNICULAR },
  );
  expect((await agent.ask("ケーブルカーの乗客は何人？").result).text).toContain("238,400人だった。[^1]");
});

test("abstains when the model finds no answer in the evidence", async () => {
  const { agent } = await scriptedAgent(
    { writer: () => ({ answer: "", found: false }), reviewer: () => ACCEPT },
    { docs: FUNICULAR },
  );
  expect((await agent.ask("Who owns the Tomari funicular?").result).status).toBe("no_evidence");
});

test("a model may answer from a passage that shares few of the question's words", async () => {
  const writer = (request) => ({ answer: `They pay 650 yen [${labelOf(request, "650")}].`, found: true });
  const { agent } = await scriptedAgent(
    { ...RESEARCH_ROLES, judge: agreeingJudge, writer, reviewer: () => ACCEPT },
    { docs: FUNICULAR },
  );
  const result = await agent.ask("What is the ticket price charged to riders and passengers uphill?").result;
  expect(result).toMatchObject({ status: "complete", text: expect.stringContaining("650 yen") });
});

test("the reviewer, who decides what is missing, reads the passages whole", async () => {
  const aside = "Cedars line the slope above the lower station, where fog lingers well into the morning. ".repeat(6);
  const docs = [
    { title: "Traffic", text: `The Tomari funicular carried 238,400 passengers in 2022. ${aside}The gate is green.` },
  ];
  const { agent, asked } = await scriptedAgent(
    { ...RESEARCH_ROLES, writer: trueAnswer, reviewer: () => ACCEPT },
    { docs },
  );
  await agent.ask(QUESTION).result;
  expect(asked("reviewer")[0].user).toContain("The gate is green.");
});

test("with no model it extracts, and with no sources either it gives an example", async () => {
  const result = await agentWith({ docs: FUNICULAR }).ask("When was the winding house rebuilt?").result;
  expect(result.status).toBe("complete");
  expect(result.text).toContain("1977");
  expect(() => agentWith({}).ask(QUESTION)).toThrow(UsageError);
});
