import { expect, test } from "vitest";
import { agentWith, FUNICULAR, labelOf, QUESTION, RESEARCH_ROLES, scriptedAgent } from "../../../test/support/agent.ts";
import { folder } from "../../../test/support/files.ts";
import { optional } from "../../../test/support/model-server.ts";

const TRAFFIC = "The Tomari funicular carried 238,400 passengers in 2022";
const HISTORY = "Its winding house was rebuilt in 1977";
const WRONG = "The Tomari funicular carried 999,111 passengers in 2022";

/** Runs a draft through the real graph. E1 is the traffic, E2 the history and E3 the fares. */
async function grounded(draft, script = {}, options = {}) {
  const { agent, asked } = await scriptedAgent(
    {
      ...RESEARCH_ROLES,
      writer: (request) => draft.replace(/\bE([123])\b/g, (_, n) => labelOf(request, FUNICULAR[n - 1].text)),
      ...script,
    },
    { docs: FUNICULAR, ...options },
  );
  const result = await agent.research(QUESTION).result;
  expect(result.error).toBeUndefined();
  return { ...result, asked, body: result.text.slice(QUESTION.length + 4).split("\n\n## References")[0] };
}

test("swapped references are put right by code", async () => {
  const { claims, sources, asked } = await grounded(`${TRAFFIC} [E2]. ${HISTORY} [E1].`);
  const titles = claims.map(({ evidence }) => sources.find(({ id }) => id === evidence[0].source).title);
  expect(titles).toEqual(["Tomari funicular traffic", "Tomari funicular history"]);
  expect(asked("writer:repairs")).toEqual([]);
});

test.each([
  ["a wrong figure", `${WRONG} [E1].`, "999,111"],
  [
    "a link that was never fetched",
    `${TRAFFIC}, says [a survey](https://invented.example/a) [E1].`,
    "invented.example",
  ],
  ["an invented quotation", `Staff said "the cars were always empty on weekdays" [E1].`, "always empty"],
  ["an id that does not exist", "Marmots sleep through the winter [E77].", "Marmots"],
  ["a figure in a heading", `### A record of 999,111 riders\n\nWeekend cars were often full [E1].`, "999,111"],
])("%s leaves the text, and is listed", async (_, bad, trace) => {
  const { text, claims, status } = await grounded(`${HISTORY} [E2].\n\n${bad}`);
  expect(text).not.toContain(trace);
  expect(claims.filter((claim) => claim.span === null).map((claim) => claim.status)).toEqual(["unsupported"]);
  expect(status).toBe("complete");
});

test("a failing sentence gets one repair, which sees the reason and is checked in turn", async () => {
  const { body, asked } = await grounded(`${WRONG} [E1]. Its winding house was rebuilt in 1966 [E2].`, {
    "writer:repairs": () => ({
      repairs: [
        { claim: 1, sentence: `${TRAFFIC} [E1].` },
        { claim: 2, sentence: "Its winding house was rebuilt in 1955 [E2]." },
      ],
    }),
  });
  expect(body).toBe(`${TRAFFIC}.[^1]`);
  expect(asked("writer:repairs")).toHaveLength(1);
  expect(asked("writer:repairs")[0].user).toMatch(/Why it failed: .*238,400/);
});

test.each([
  ["a connective", `${WRONG} [E1]. However, its winding house was rebuilt in 1977 [E2].`, `${HISTORY}.[^1]`],
  ["a middle sentence", `${HISTORY} [E2]. ${WRONG} [E1]. ${TRAFFIC} [E1].`, `${HISTORY}.[^1] ${TRAFFIC}.[^2]`],
  [
    "a remark on it",
    `${HISTORY} [E2]. ${WRONG} [E1]. This suggests crowding. That is likely to last.`,
    `${HISTORY}.[^1]`,
  ],
  ["a section", `## A\n\n### B\n\n${WRONG} [E1].\n\n## C\n\n${HISTORY} [E2].`, `## C\n\n${HISTORY}.[^1]`],
  ["a list item", `- ${HISTORY} [E2]\n- ${WRONG} [E1]\n- ${TRAFFIC} [E1]`, `- ${HISTORY}[^1]\n- ${TRAFFIC}[^2]`],
  ["a list and its lead", `${HISTORY} [E2].\n\nThe figures are these:\n\n- ${WRONG} [E1]`, `${HISTORY}.[^1]`],
  ["a table", `${HISTORY} [E2].\n\n| Year | Passengers |\n|---|---|\n| 2022 | 999,111 [E1] |`, `${HISTORY}.[^1]`],
  [
    "a row",
    `${TRAFFIC} [E1].\n\n| Line | Passengers |\n|---|---|\n| Tomari | 999,111 [E1] |\n| Tomari | 238,400 [E1] |`,
    `${TRAFFIC}.[^1]\n\n| Line | Passengers |\n|---|---|\n| Tomari | 238,400[^1] (unconfirmed) |`,
  ],
])("the text still reads without %s", async (_, draft, expected) => {
  const { body, text, claims } = await grounded(draft);
  expect(body).toBe(expected);
  for (const { span, text: claim } of claims.filter(({ span }) => span && text[span[0]] !== "|")) {
    expect(text.slice(...span)).toBe(claim);
  }
});

const PARAPHRASE = "Power is what the line spends most on [E3].";
const judging = (verdict, quote) => ({ judge: () => ({ verdicts: [{ claim: 1, verdict, quote }] }) });

test("an unconfirmed fact is marked, and strict removes it; a recommendation stays", async () => {
  const draft = `${TRAFFIC} [E1]. ${PARAPHRASE} The operator should add cars.`;
  expect((await grounded(draft)).body).toMatch(/most on\. \(unconfirmed\) The operator should add cars\.$/);
  expect((await grounded(draft, {}, { strict: true })).body).toBe(`${TRAFFIC}.[^1] The operator should add cars.`);
});

test("the judge settles a paraphrase, seeing its own evidence first", async () => {
  const { claims, asked } = await grounded(
    `${TRAFFIC} [E1]. ${PARAPHRASE}`,
    judging("supported", "Electricity is the  largest"),
  );
  expect(claims[1]).toMatchObject({
    status: "supported",
    checkedBy: ["rules", "judge"],
    evidence: [{ quote: "Electricity is the largest" }],
  });
  expect(asked("judge")[0].user).toMatch(/Electricity[^<]*<\/evidence>\nClaim 1.*winding house/s);
});

test("the judge confirms nothing with words that the evidence lacks", async () => {
  const { claims } = await grounded(`${TRAFFIC} [E1]. ${PARAPHRASE}`, judging("supported", "Power costs the most"));
  expect(claims[1].status).toBe("unchecked");
});

test("the judge can remove a claim, but cannot save a wrong figure", async () => {
  const contradicted = await grounded(`${TRAFFIC} [E1]. ${PARAPHRASE}`, judging("contradicted", "pay 650 yen"));
  expect(contradicted.claims[1]).toMatchObject({ status: "unsupported", span: null });

  const approved = await grounded(`${WRONG} [E1].`, optional(judging("supported", "carried 238,400 passengers")));
  expect(approved.status).toBe("partial");
  expect(approved.text).toContain("238,400");
  expect(approved.text).not.toContain("999,111");
});

test.each([
  ["follow a weak draft", `${HISTORY} [E2]. ${WRONG} [E1].`, /^Its winding house.*\*Extracts/s],
  [
    "lead when its opening was refuted",
    `${WRONG} [E1]. ${HISTORY} [E2].`,
    /^\*Extracts.*238,400.*\n\n\*What is left of the model's draft:\*\n\nIts winding house/s,
  ],
])("extracts %s", async (_, opening, order) => {
  const rest = ["Monks dug the tunnel.", "Wolves roam the summit.", "Sailors painted the roof."].join(" ");
  const { body, status } = await grounded(`${opening} ${rest}`);
  expect(status).toBe("partial");
  expect(body).toMatch(order);
});

test("a sentence that sums up several sources cites each that the judge quotes", async () => {
  const { body } = await grounded(
    `${TRAFFIC} [E1]. It is old but busy.`,
    judging("supported", "first took passengers in 1929 … cars were often full"),
  );
  expect(body).toBe(`${TRAFFIC}.[^1] It is old but busy.[^1][^2]`);
});

test.each(["Demand is the strong point.", "The sources give no reason for it.", "理由は資料にない。"])(
  "%s adds no fact, so it stays unmarked, under strict too",
  async (remark) => {
    const { body, claims } = await grounded(`${TRAFFIC} [E1]. ${remark}`, judging("inference", ""), { strict: true });
    expect(body).toBe(`${TRAFFIC}.[^1] ${remark}`);
    expect(claims[1]).toMatchObject({ kind: "opinion", status: "unchecked", evidence: [] });
  },
);

test("a run-in label is no claim", async () => {
  const { body, claims } = await grounded(`- **Crowding.** ${TRAFFIC} [E1].`, judging("inference", ""));
  expect(body).toBe(`- **Crowding.** ${TRAFFIC}.[^1]`);
  expect(claims).toHaveLength(1);
});

test("a source that a claim does not cite cannot refute it", async () => {
  const { claims } = await grounded(`${TRAFFIC} [E1]. ${PARAPHRASE}`, judging("contradicted", "rebuilt in 1977"));
  expect(claims[1]).toMatchObject({ status: "unchecked", kind: "fact" });
});

test("advice is removed when the source that it cites refutes its premise, and marked when that leaves it open", async () => {
  const draft = `${TRAFFIC} [E1]. As rides are free, the town should charge [E3].`;
  expect((await grounded(draft, judging("contradicted", "pay 650 yen"))).body).toBe(`${TRAFFIC}.[^1]`);
  expect((await grounded(draft, judging("not_stated", ""))).body).toMatch(/charge\.(\[\^2\])? \(unconfirmed\)$/);
  expect((await grounded(draft, judging("inference", ""))).body).toMatch(/should charge\.(\[\^2\])?$/);
});

test("sentences from one source share a footnote, but a figure and a paragraph's end keep theirs", async () => {
  const [full, cost] = ["Weekend cars were often full", "Electricity is the largest of its costs"];
  const { body } = await grounded(`${full} [E1]. ${TRAFFIC} [E1]. ${full} [E1].\n\n${full} [E1]. ${cost} [E3].`);
  expect(body).toBe(`${full}. ${TRAFFIC}.[^1] ${full}.[^1]\n\n${full}.[^1] ${cost}.[^2]`);
});

test.each([
  ["in the cells that cited them", "238,400 [E1] | 1929 [E2]", "238,400[^1] | 1929[^2]"],
  ["at its end when they were swapped", "238,400 [E2] | 1929 [E1]", "238,400 | 1929[^1][^2]"],
])("a row's footnotes stand %s", async (_, written, shown) => {
  const table = (cells) => `| Line | Passengers | Opened |\n|---|---|---|\n| Tomari funicular | ${cells} |`;
  const { body } = await grounded(table(written), judging("supported", "took passengers in 1929"));
  expect(body).toBe(table(shown));
});

test("a repair sees the evidence that the sentence should have cited", async () => {
  const { asked } = await grounded(`${HISTORY} [E2]. ${WRONG} [E3].`);
  expect(asked("writer:repairs")[0].user).toContain("carried 238,400 passengers");
});

test("the writer can ask code for a calculation, but not launder a figure through one", async () => {
  const { body, claims } = await grounded(
    `${TRAFFIC} [E1]. The winding house was rebuilt {{= 1977 - 1929 }} years after the funicular first took passengers [E2]. It carried {{= 999111 + 0 }} passengers [E1].`,
  );
  expect(body).toContain("rebuilt 48 years after");
  expect(claims[1].calculation).toMatch(/1977.*1929.*48/);
  expect(body).not.toMatch(/999,?111|\{\{/);
});

test("a quoted row is located at its own line", async () => {
  const docs = [folder({ "riders.csv": "Year,Riders\n2021,190300\n2022,238400\n2023,251900\n" })];
  const { claims } = await agentWith({ docs }).check("In 2023 there were 251,900 riders.").result;
  expect(claims[0].evidence).toMatchObject([{ quote: "| 2023 | 251900 |", locator: "L4" }]);
});

test("a quoted sentence is located at its own paragraph, not at its passage's first", async () => {
  const docs = [
    folder({ "notes.md": "The pier is old\nand narrow.\n\nGulls nest on it.\n\n\nThe ferry sails at noon.\n" }),
  ];
  const { claims } = await agentWith({ docs }).check("The ferry sails at noon.").result;
  expect(claims[0].evidence).toMatchObject([{ locator: "L7" }]);
});
