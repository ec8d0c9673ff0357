import fc from "fast-check";
import { parseHTML } from "linkedom";
import { describe, expect, test } from "vitest";
import { cite, englishReport, japaneseCheck, sketch } from "../../test/support/report.ts";
import { escapeMarkdown } from "../text/markdown.ts";
import { renderHtml } from "./html.ts";
import type { ReportInput } from "./input.ts";

async function read(input: ReportInput) {
  const { document } = parseHTML(await renderHtml(input));
  for (const hidden of document.querySelectorAll(".unseen")) hidden.remove();
  const all = (selector: string) => [...document.querySelectorAll(selector)];
  return {
    texts: (selector: string) => all(selector).map((element) => element.textContent),
    attributes: (selector: string, name: string) => all(selector).map((element) => element.getAttribute(name)),
  };
}

describe("a claim covers exactly its own words", () => {
  test.each([
    ["across bold text", "⟦One **is bold.⟧ ⟦So** is two.⟧", ["One is bold.", "So is two."]],
    ["across a link", "⟦See [this.⟧ ⟦And](https://a.example) that.⟧", ["See this.", "And that."]],
    ["after escapes", "⟦a\\*b \\\\ c\\_d.⟧ ⟦\\[e\\].⟧", ["a*b \\ c_d.", "[e]."]],
    ["after entities", "⟦R&amp;D &#x1F6A2; &nope;.⟧ ⟦amp.⟧", ["R&D 🚢 &nope;.", "amp."]],
    ["over the lines of a quotation", "> ⟦One\n> line.⟧ ⟦Two.⟧", ["One line.", "Two."]],
    ["beside a bare address", "⟦[ see www.a.example now.⟧ ⟦Two.⟧", ["[ see www.a.example now.", "Two."]],
    ["in Japanese", "⟦利益率は**32%**だっ\nた。⟧⟦𠮷野家も同じ。⟧", ["利益率は32%だった。", "𠮷野家も同じ。"]],
    ["in a title and a heading", "# ⟦Up 5%⟧\n\n## ⟦Down `3%`⟧", ["Up 5%", "Down 3%"]],
    ["in a row", "| a | b |\n|-|-|\n⟦| x\\|y | 2 |⟧", ["x|y2"]],
    ["in a block of code", "⟦```\nx = 1\n```⟧", ["x = 1"]],
    ["with the marks after it", "⟦One.⟧[^1] (unconfirmed) ⟦Two.⟧\n\n[^1]: a", ["One.[1] (unconfirmed)", "Two."]],
  ])("%s", async (_, text, expected) => {
    expect((await read(sketch(text))).texts("article .claim")).toEqual(expected);
  });

  test("whatever punctuation a source's words hold", async () => {
    const sentence = fc
      .string({ unit: fc.constantFrom(..."ab 売*_\\`[]<>&;#|!1🚢"), maxLength: 12 })
      .map((s) => `x${s}x`);
    const property = fc.asyncProperty(fc.array(sentence, { minLength: 1, maxLength: 4 }), async (sentences) => {
      const page = await read(sketch(sentences.map((text) => `⟦${escapeMarkdown(text)}⟧`).join(" ")));
      expect(page.texts(".prose .claim")).toEqual(sentences);
    });
    await fc.assert(property, { seed: 7, numRuns: 60 });
  });
});

describe("evidence", () => {
  const cited = (text: string, ...quotes: string[]) =>
    read(
      sketch("⟦A.⟧", { claims: [{ evidence: quotes.flatMap((q) => cite("E1", q).evidence!) }], evidence: [{ text }] }),
    );

  test("a figure is shown with its cell, which alone is marked, in a wide table cut down to it", async () => {
    const years = [2016, 2017, 2018, 2019, 2020, 2021, 2022];
    const row = (name, from) => `| ${name} | ${years.map((_, at) => from + at).join(" | ")} |`;
    const text = [row("Port", 2016), `|${"---|".repeat(8)}`, row("Aoba", 10), row("Karin", 30)].join("\n");
    const binding = {
      kind: "cell",
      evidence: "E1",
      quote: row("Karin", 30),
      value: "35",
      row: "Karin",
      column: "2021",
    };
    const figures = [{ text: "53", span: [10, 12], status: "refuted", binding, expected: "35" }];
    const claims = [{ ...cite("E1", binding.quote), status: "unsupported", figures }];
    const page = await read(sketch("⟦Karin had 53 calls in 2021.⟧", { claims, evidence: [{ text }] }));
    expect(page.texts(".card u, .figures dd")).toEqual(["53", "should be 3535 (row “Karin”, column “2021”)"]);
    expect([page.texts(".card th"), page.texts("mark")]).toEqual([["Port", "…", "2021", "…"], ["35"]]);
  });

  test("two quotes from one passage are marked in one showing of it", async () => {
    const page = await cited("One is here. Not this. Two\n  is here.", "Two is here.", "One is here.");
    expect(page.texts(".passage")).toHaveLength(1);
    expect(page.texts("mark")).toEqual(["One is here.", "Two\n  is here."]);
  });

  test("a long passage is cut down to what surrounds the quote", async () => {
    const [passage] = (await cited(`${"far ".repeat(5000)}The quote.${" away".repeat(5000)}`, "The quote.")).texts(
      ".passage",
    );
    expect(passage).toMatch(/^… .*far The quote\. away.* …$/);
    expect(passage!.length).toBeLessThan(1300);
  });

  test("a long table keeps its header and the rows around the quoted one", async () => {
    const rows = Array.from({ length: 100 }, (_, index) => `| r\\|${index} | ${index} |`);
    const page = await cited(`| name | n |\n|---|---|\n${rows.join("\n")}`, rows[50]!);
    expect(page.texts(".passage th")).toEqual(["name", "n"]);
    expect(page.texts("mark")).toEqual(["r|50", "50"]);
    expect(page.texts(".left-out")).toEqual(["49 more rows", "48 more rows"]);
  });

  test("a quote is still shown when its passage is not at hand", async () => {
    const sources = [{ id: "S1", title: "Minutes", uri: "text:minutes" }];
    const page = await read(sketch("⟦A.⟧", { claims: [cite("E9", "The words.")], sources }));
    expect(page.texts(".source-title, mark")).toEqual(["Minutes", "The words."]);
  });
});

test("claims are counted by status, and removed ones listed with reasons", async () => {
  const page = await read(englishReport());
  expect(page.texts(".tally li")).toEqual(["Supported 4", "Unconfirmed 1", "Opinion 1", "Removed 1"]);
  expect(page.texts("[data-section=removed] :is(del, p)")).toEqual([
    "Fuel cost $48 million.",
    "The source says $41 million, not $48 million.",
  ]);
  expect(page.texts(".status p")).toEqual(["No source gives the fourth quarter's costs."]);
  expect(page.texts(".colophon")[0]).toContain("12 model calls · 48,200 tokens in, 3,100 out · $0.19");
});

test("a check keeps unsupported sentences in the text, each with a sign, under Japanese labels", async () => {
  const page = await read(japaneseCheck());
  expect(page.attributes("html", "lang")).toEqual(["ja"]);
  expect(page.texts(".tally li")).toEqual(["裏付けあり 2", "未確認 1", "見解 1", "裏付けなし 2"]);
  expect(page.attributes(".prose .claim .sign", "data-sign").join("")).toBe("✓×?✓×◇");
  expect(page.texts("[data-section=unsupported] li")).toHaveLength(2);
});

test("only web, mail and local file addresses become links, and only the run's files become images", async () => {
  const addresses = [
    "https://a.example/",
    "mailto:a@a.example",
    "file:///a.pdf",
    "JavaScript:alert(1)",
    "data:text/html,x",
    "file://host/share",
    "//a.example",
    "../secret",
  ];
  const links = addresses.map((address) => `[a](${address})`).join(" ");
  const page = await read(
    sketch(`${links} [b][ref] ![far](https://b.example/p.png) ![](charts/routes.png)\n\n[ref]: vbscript:x`),
  );
  expect(page.attributes(".prose a", "href")).toEqual([...addresses.slice(0, 3), "https://b.example/p.png"]);
  expect(page.attributes("img", "src")).toEqual([expect.stringMatching(/^data:image\/png;base64,iVBOR/)]);
});

test.each([
  [{ status: "paused", plan: ["History", "Outlook"] }, /waiting for approval.*PlanHistoryOutlook/],
  [
    { status: "failed", error: { code: "key", message: "The key was refused.", hint: "Set it." } },
    /FailedThe key was refused.Set it./,
  ],
  [{ status: "no_evidence", gaps: [{ code: "none", message: "Searched: ferries" }] }, /add sources.*Searched: ferries/],
] as const)("a run with no text says why, and what to do: %j", async (rest, expected) => {
  const page = await read(sketch("", rest));
  expect(page.texts("h1")).toEqual(["How did Minato Ferries do in 2024?"]);
  expect(page.texts("article")[0]).toMatch(expected);
  expect(page.texts(".panel")).toEqual([]);
});

test("the lines of a text that was written to order stay lines", async () => {
  const text = "⟦一行目です。⟧\n⟦二行目です。⟧\n⟦三行目です。⟧";
  expect((await read(sketch(text, { workflow: "write" }))).texts("article br")).toHaveLength(2);
  expect((await read(sketch(text))).texts("article br")).toHaveLength(0);
});
