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
  const { said, cited, status } = await research(
    "Why did the Karin ferry close, and what happened to the journey time?",
  );
  expect(said.slice(0, 3)).toEqual([
    "The Karin ferry closed because a bridge opened beside it.",
    "Repairs were also overdue.",
    "After the ferry closed, the journey time fell from 40 minutes to 6.",
  ]);
  expect(cited).not.toContain("Tea");
  expect(status).toBe("complete");
});

test("a part that the sources do not hold is a gap", async () => {
  const { said, status, gaps } = await research("Why did the Karin ferry close? How do volcanoes in Peru erupt?");
  expect(said[0]).toContain("because a bridge");
  expect(status).toBe("partial");
  expect(gaps).toMatchObject([{ code: "part_unanswered", message: expect.stringContaining("volcanoes") }]);
});

test("two questions joined by また are both answered", async () => {
  const { text, status } = await research("白崎灯台はいつ建てられましたか、また入場料はいくらですか？");
  expect(text).toMatch(/1912年.*300円/s);
  expect(status).toBe("complete");
});

test.each([
  ["How many passengers did the Karin ferry carry in 2025?", "2025"],
  ["How many passengers did the Okuda ferry carry in 2023?", "Okuda"],
  ["How many passengers did the Karin ferry K-204 carry in 2023?", "K-204"],
])("a passage about another year, name or code is only near: %s", async (question, missing) => {
  const { status, gaps, text } = await research(question);
  expect(status).toBe("partial");
  expect(gaps).toMatchObject([{ code: "perhaps_unanswered", values: { missing: [missing] } }]);
  expect(text).toMatch(/may not hold the answer.*412,300/s);
});

test("the passage that a name leads to comes first, and then the one that gave the name", async () => {
  const { said } = await research("Where was the designer of the Karin ferry born?");
  expect(said[0]).toBe("Mina Okabe was a naval architect, born in Hakodate.");
  expect(said.slice(1, 3)).toContain("It was designed by Mina Okabe.");
});

test("a source about a name in the best passage is quoted, though it shares no word with the question", async () => {
  const { cited } = await research("In which city did the designer of the Karin ferry grow up?");
  expect(cited).toContain("Mina Okabe");
});

test("a follow-up is judged by its own question, read in the light of the earlier one", async () => {
  const agent = agentOn([...DOCS, { title: "Bridge", text: "The Toya bridge was designed by Ren Abe." }]);
  const { id } = await agent.research("How many passengers did the Karin ferry carry?").result;
  const followUp = (question) => agent.ask(question, { after: id }).result;
  const designed = await followUp("Who designed it?");
  expect(designed.text).toContain("Mina Okabe");
  expect(designed.text).not.toContain("Ren Abe");
  for (const question of ["What is the capital of Peru?", "Did pirates attack it?"]) {
    expect(await followUp(question)).toMatchObject({ status: "no_evidence", claims: [] });
  }
});

test("a run says that it went by words, unless words settled the matter", async () => {
  expect((await research("When did the Karin ferry close?")).warnings).toEqual([]);
  expect((await research("When did the Karin ferry shut?")).warnings).toMatchObject([{ code: "encoders_off" }]);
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

test("an index in brackets is not a footnote mark", async () => {
  const docs = [{ title: "Tool", text: "The tool reads its path from argv[1] and `rows[2]`.[3][4]" }];
  expect((await research("path", docs)).said).toEqual(["The tool reads its path from argv[1] and rows[2]."]);
});

test("ask gives at most three sentences, with one for each part of the question", async () => {
  const { claims } = await agentOn().ask("Why did the Karin ferry close, and what happened to the journey time?")
    .result;
  expect(claims.length).toBeLessThanOrEqual(3);
  expect([claims[0]?.text, claims.at(-1)?.text].join()).toMatch(/bridge.*40 minutes/);
});

test("a table's caption is not quoted as if it said something", async () => {
  const docs = [folder({ "traffic.csv": "Karin ferry traffic,\nYear,Passengers\n2022,398100\n2023,412300\n" })];
  const { said } = await research("Tell me about the Karin ferry traffic", docs);
  expect(said).not.toContain("Karin ferry traffic");
  expect(said.join()).toContain("412300");
});

test("a question in the other language finds nothing by words, and the run says why", async () => {
  const docs = [folder({ "tea.md": "Green tea is steamed." })];
  const result = await research("緑茶の製法は？", docs);
  expect(result).toMatchObject({ status: "no_evidence", warnings: [{ code: "encoders_off" }] });
});

test("the nearest passages by words are those that hold some of them, not those that only stand under them", async () => {
  const docs = [
    { title: "Karin ferry fuel", text: "The Karin ferry burns less fuel now." },
    { title: "Karin ferry fuel notes", text: "Not everyone is pleased." },
  ];
  const { status, claims } = await agentOn(docs).ask("Why did the Karin ferry swap its costly fuel?").result;
  expect(status).toBe("partial");
  expect(claims.map(({ text }) => text)).toEqual(["The Karin ferry burns less fuel now."]);
});
