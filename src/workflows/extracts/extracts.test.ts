import { expect, onTestFinished, test } from "vitest";
import { folder } from "../../../test/support/files.ts";
import { Uratori } from "../../agent/uratori.ts";

const DOCS = Object.entries({
  "Karin ferry": `The Karin ferry is a car ferry on Lake Toya. It was designed by Mina Okabe.

## Traffic

Summer crossings were often full. The Karin ferry carried 412,300 passengers in 2023.

## Why it closed

The Karin ferry closed because a bridge opened beside it. Repairs were also overdue.

## Afterwards

After the ferry closed, the journey time fell from 40 minutes to 6.`,
  "Mina Okabe": "Mina Okabe was a naval architect, born in Hakodate.",
  Fares: "| Ticket | Price in yen |\n|---|---|\n| Adult | 900 |\n| Bicycle | 250 |",
  Tea: "Green tea is steamed soon after picking. Steaming changed the colour of the leaves.",
  灯台: "白崎灯台は1912年に建てられた。また、霧笛は1930年に加えられた。\n\n## 見学\n\nなお、入場料は300円である。",
}).map(([title, text]) => ({ title, text }));

function agentOn(docs = DOCS) {
  const agent = new Uratori({ docs, model: "none", home: ":memory:" });
  onTestFinished(() => agent.close());
  return agent;
}

async function research(question: string, docs = DOCS) {
  const result = await agentOn(docs).research(question).result;
  return { ...result, said: result.claims.map(({ text }) => text), cited: result.sources.map(({ title }) => title) };
}

test("a narrow question is answered first, in the source's own words, and labelled as extracts", async () => {
  const { status, said, cited, claims, text } = await research("How many passengers did the Karin ferry carry?");
  expect(status).toBe("complete");
  expect(said[0]).toBe("The Karin ferry carried 412,300 passengers in 2023.");
  expect(cited).toEqual(["Karin ferry"]);
  expect(text).toContain("Extracts");
  for (const { evidence, span, text: sentence } of claims) {
    expect(DOCS[0]!.text).toContain(evidence[0]!.quote);
    expect(text.slice(...span!)).toBe(sentence);
  }
});

test("a question in two parts is answered in its order, with no source that only shares a word", async () => {
  const { said, cited } = await research("Why did the Karin ferry close, and what changed?");
  expect(said.slice(0, 3)).toEqual([
    "The Karin ferry closed because a bridge opened beside it.",
    "Repairs were also overdue.",
    "After the ferry closed, the journey time fell from 40 minutes to 6.",
  ]);
  expect(cited).not.toContain("Tea");
});

test("a name in the first passages leads to the source that holds the rest", async () => {
  const { said, plan } = await research("In which city did the designer of the Karin ferry grow up?");
  expect(plan.join()).toContain("Mina Okabe");
  expect(said).toContain("Mina Okabe was a naval architect, born in Hakodate.");
});

test.each(["How do volcanoes erupt?", "How many passengers fly to Peru?", "火山はなぜ噴火するのか"])(
  "no evidence for: %s",
  async (question) => {
    expect(await research(question)).toMatchObject({ status: "no_evidence", claims: [] });
  },
);

test("a sentence comes with the one that it leans on, or else without its connective", async () => {
  expect((await research("霧笛が加えられたのはいつ？")).text).toContain(
    "白崎灯台は1912年に建てられた。[^1]また、霧笛は",
  );
  const { claims, text } = await research("入場料はいくら？");
  expect(claims[0]).toMatchObject({
    text: "入場料は300円である。",
    evidence: [{ quote: "なお、入場料は300円である。" }],
  });
  expect(text).toContain("抜粋");
});

test("a row is shown under its table's header", async () => {
  const { text, said } = await research("What is the price for a bicycle?");
  expect(text).toContain("| Ticket | Price in yen |\n| --- | --- |\n| Bicycle | 250[^1] |");
  expect(said).toEqual(["Ticket: Bicycle; Price in yen: 250"]);
});

test("so is a row whose cells a PDF gave between tabs", async () => {
  const { text } = await research("bicycle", [{ title: "Fares", text: "Ticket\tPrice\nAdult\t900\nBicycle\t250" }]);
  expect(text).toContain("| Ticket | Price |\n| --- | --- |\n| Bicycle | 250[^1] |");
});

test("a repeated sentence is given once, but one with another figure is kept", async () => {
  const docs = ["900", "900", "950"].map((fare, at) => ({
    title: `Note ${"ABC"[at]}`,
    text: `The ferry fare is ${fare} yen.`,
  }));
  expect((await research("fare", docs)).said).toEqual(["The ferry fare is 900 yen.", "The ferry fare is 950 yen."]);
});

test("a source's links, markup and footnote marks do not pass for the report's own", async () => {
  const docs = [{ title: "Page", text: "The **fare** is [900 yen](https://example.com/x) <img src=x>[^7]." }];
  const { text } = await research("fare", docs);
  expect(text).toContain("The fare is 900 yen \\<img src=x>.[^1]");
});

test("ask gives at most three sentences, with one for each part of the question", async () => {
  const { claims } = await agentOn().ask("Why did the Karin ferry close, and what changed?").result;
  expect(claims.length).toBeLessThanOrEqual(3);
  expect([claims[0]?.text, claims.at(-1)?.text].join()).toMatch(/bridge.*40 minutes/);
});

test("a table's caption is not quoted as if it said something", async () => {
  const docs = [folder({ "traffic.csv": "Karin ferry traffic,\nYear,Passengers\n2022,398100\n2023,412300\n" })];
  const { said } = await research("Tell me about the Karin ferry traffic", docs);
  expect(said).not.toContain("Karin ferry traffic");
  expect(said.join()).toContain("412300");
});
