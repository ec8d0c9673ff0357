import { Document, ExternalHyperlink, FootnoteReferenceRun, Packer, Paragraph, TextRun } from "docx";
import { describe, expect, test } from "vitest";
import { agentWith, FUNICULAR, scriptedAgent } from "./support/agent.ts";
import { uratori } from "./support/command.ts";
import { folder } from "./support/files.ts";
import { serve } from "./support/http.ts";
import { pdf } from "./support/pdf.ts";

const TRUE = "The Tomari funicular carried about 238,000 passengers in 2022.";
const FALSE = "Passengers on the Tomari funicular pay 560 yen.";
const TEXT = `# Tomari\n\n${TRUE} ${FALSE}\nThe cars are painted green. It should run later.\n\n\`\`\`\nsleep 99\n\`\`\`\n`;
const verdicts = ({ claims }) => claims.map(({ kind, status }) => `${status} ${kind}`);

test("a check annotates the text and removes nothing", async () => {
  const result = await agentWith({ docs: FUNICULAR }).check(TEXT).result;
  expect([result.status, result.text]).toEqual(["complete", TEXT]);
  expect(verdicts(result)).toEqual(["supported fact", "unsupported fact", "unchecked fact", "unchecked opinion"]);
  expect(TEXT.slice(...result.claims[1].span)).toBe(FALSE);
  expect(result.claims[1].evidence[0].quote).toBe("Passengers on the Tomari funicular pay 650 yen.");
});

test("a judge settles another language, and cannot pass a wrong figure", async () => {
  const approve = { verdict: "supported", quote: "pay 650 yen", reason: "" };
  const { agent } = await scriptedAgent(
    { judge: () => ({ verdicts: [1, 2].map((claim) => ({ claim, ...approve })) }) },
    { docs: FUNICULAR },
  );
  const { claims } = await agent.check("運賃は650円である。運賃は560円である。").result;
  expect(claims.map(({ status, checkedBy }) => [status, ...checkedBy])).toEqual([
    ["supported", "rules", "judge"],
    ["unsupported", "rules", "judge"],
  ]);
});

test("what the judge bound is stored, so that the run verifies with no model", async () => {
  const docs = [
    { title: "Yard", text: 'The yard has 40 cranes and 15 sheds. Its owner said: "We will never close it."' },
  ];
  const bindings = [{ figure: "600", evidence: "E1", quote: null, row: null, column: null, formula: "40 * 15" }];
  const translations = [{ quotation: "決して閉鎖することはない", original: "We will never close it" }];
  const verdicts = [
    { claim: 1, verdict: "supported", quote: "40 cranes and 15 sheds", bindings },
    { claim: 2, verdict: "supported", quote: "Its owner said", translations },
  ];
  const { agent } = await scriptedAgent({ judge: () => ({ verdicts }) }, { docs });
  const text = "Cranes can be paired with sheds in 600 ways.\n\n所有者は「決して閉鎖することはない」と述べた。";
  const { id, claims } = await agent.check(text).result;
  expect(claims.map(({ status }) => status)).toEqual(["supported", "supported"]);
  expect((await agent.runs.verify(id)).findings).toEqual([]);
});

test("with no judge, a quotation that may be a translation is not refuted", async () => {
  const { claims } = await agentWith({ docs: FUNICULAR }).check("担当者は「電気代が最大の費用である」と述べた。")
    .result;
  expect(claims).toMatchObject([
    {
      status: "unchecked",
      problems: expect.arrayContaining([expect.objectContaining({ code: "quotation_translated" })]),
    },
  ]);
});

test("plain text is read line by line, indented or not, without its own date and page number", async () => {
  const text = `Prepared 3 March 2025\n\n    ${FALSE.replace(" pay", "\n    pay")}\n\nFare: 650 yen\n・Fare: 560 yen\nPage 1 of 2`;
  const { claims } = await agentWith({ docs: FUNICULAR }).check(text).result;
  expect(claims.map((claim) => [claim.text, claim.status === "unsupported"])).toEqual([
    [FALSE, true],
    ["Fare: 650 yen", false],
    ["・Fare: 560 yen", true],
  ]);
  expect(text.slice(...claims[0].span)).toMatch(/^Passengers.*yen\.$/s);
});

test("a small document is found though it shares no term with the statement", async () => {
  const docs = [{ title: "速報", text: "負傷者は四十二人だった。" }];
  expect(verdicts(await agentWith({ docs }).check("Forty-two people were hurt.").result)).toEqual(["unchecked fact"]);
});

test("what a locked or damaged source may hold is not refuted, and the run names the file", async () => {
  const docs = [folder({ "fares.txt": FUNICULAR[2].text, "traffic.pdf": "%PDF-1.7\nnothing more" })];
  const result = await agentWith({ docs }).check(`${TRUE} Passengers on the Tomari funicular pay 650 yen.`).result;
  expect([result.status, ...verdicts(result)]).toEqual(["partial", "unchecked fact", "supported fact"]);
  expect(result.gaps[0].message).toContain("traffic.pdf");
});

test("a long check can be cancelled while it searches", async () => {
  const docs = Array.from({ length: 20 }, (_, at) => ({ title: `Pier ${at}`, text: `Pier ${at} is old.` }));
  const run = agentWith({ docs }).check("The pier took many calls.\n\n".repeat(3000));
  let searches = 0;
  for await (const { type } of run.events) if (type === "step.started" && ++searches === 5) run.cancel();
  expect((await run.result).status).toBe("cancelled");
  expect(searches).toBeLessThan(3000);
});

test("a check with nothing to check against is refused", () => {
  expect(() => agentWith({}).check(TRUE)).toThrow(/no sources/);
});

describe("against the pages that a text cites", () => {
  async function site() {
    const asked = [];
    const origin = await serve((request, response) => {
      asked.push(request.url);
      const page = { "/traffic": FUNICULAR[0], "/fares": FUNICULAR[2] }[request.url];
      response.writeHead(page ? 200 : 404, { "content-type": "text/plain" }).end(page?.text);
    });
    return { origin, asked, env: { URATORI_ALLOW_HOSTS: new URL(origin).host } };
  }
  const claim = TRUE.slice(0, -1);

  test.each([
    (url) => `${claim} ([source](${url})).`,
    (url) => `${claim} [1](${url}).`,
    (url) => `${claim}.[^a]\n\n[^a]: Report 7 of 1999, ${url}`,
    (url) => `${claim} [1].\n\n[1]: ${url}`,
    (url) => `${claim} [1].\n\n[1] Report 7 of 1999. ${url}`,
    (url) => `${claim} [1].\n\n## References\n\n1. Report 7 of 1999. ${url}`,
  ])("a claim is held to its own page, in citation style %#", async (cite) => {
    const { origin, env } = await site();
    const agent = agentWith({ env });
    expect(verdicts(await agent.check(cite(`${origin}/traffic`)).result)).toEqual(["supported fact"]);
    expect(verdicts(await agent.check(cite(`${origin}/fares`)).result)).toEqual(["unsupported fact"]);
  });

  test("a page that cannot be read leaves its claim unchecked and the run partial", async () => {
    const { origin, env } = await site();
    const agent = agentWith({ env });
    const result = await agent.check(`${claim} ([a](${origin}/traffic)). It has 9 cars [b](${origin}/gone).`).result;
    expect([result.status, ...verdicts(result)]).toEqual(["partial", "supported fact", "unchecked fact"]);
    expect(result.gaps).toMatchObject([{ code: "page_unreadable" }]);
    expect((await agent.runs.verify(result.id)).findings).toEqual([]);
  });

  test("an unreadable page that ends a paragraph or follows a table may have held what comes before it", async () => {
    const { origin, env } = await site();
    const gone = `[b](${origin}/gone)`;
    const text = `${claim} ([a](${origin}/traffic)). It has 9 cars. They are new ${gone}.\n\n| Cars |\n|-|\n| 9 |\n\nSource: ${gone}\n\nIt has 8 cars.`;
    const { claims } = await agentWith({ env }).check(text).result;
    expect(claims.map(({ status }) => status)).toEqual([
      "supported",
      "unchecked",
      "unchecked",
      "unchecked",
      "unsupported",
    ]);
  });

  test("a Word file's footnotes and links cite for their own sentences", async () => {
    const { origin, env } = await site();
    const link = (path) => new ExternalHyperlink({ link: origin + path, children: [new TextRun("source")] });
    const linked = (path) => new Paragraph({ children: [new TextRun(`${claim} (`), link(path), new TextRun(").")] });
    const noted = new Paragraph({ children: [new TextRun(TRUE), new FootnoteReferenceRun(1)] });
    const footnotes = { 1: { children: [new Paragraph(`Report 7 of 1999, ${origin}/fares`)] } };
    const children = [linked("/traffic"), linked("/fares"), noted];
    const cwd = folder({ "a.docx": await Packer.toBuffer(new Document({ footnotes, sections: [{ children }] })) });
    const { out } = await uratori(["check", "a.docx", "--search", "none"], { cwd, env });
    expect(out.match(/¶\d/g).join()).toMatch(/^(¶2,)+(¶3,?)+$/);
    expect(out).toContain("1 supported, 2 unsupported");
  });

  test.each(["en", "ja"])("a report's footnotes, date and tally are no statements of it, in %s", async (lang) => {
    const cwd = folder(Object.fromEntries(FUNICULAR.map(({ text }, index) => [`docs/${index}.txt`, text])));
    const question = "How many passengers did the Tomari funicular carry?";
    const research = ["research", question, "--docs", "docs", "--lang", lang, "--json"];
    const { id } = JSON.parse((await uratori(research, { cwd })).out);
    await uratori(["runs", "export", id, "--out", "a.docx"], { cwd });
    const { out } = await uratori(["check", "a.docx", "--docs", "docs", "--json"], { cwd });
    expect(JSON.parse(out).claims).toContainEqual(
      expect.objectContaining({
        text: "The Tomari funicular carried 238,400 passengers in 2022.",
        status: "supported",
      }),
    );
    expect(JSON.parse(out).claims.filter(({ figures, status }) => figures && status !== "supported")).toEqual([]);
  });

  test("nor are its marks, its contents and its record of checks, but what follows those is", async () => {
    const text = [
      "Contents\n\nFares\n\n## Fares",
      "Passengers on the Tomari funicular pay 650 yen. (2 independent sources) It should run later.\u00a0◇",
      "# Record of the checks\n\n## Warnings\n\n- 3 sentences were removed.",
      `# Postscript\n\n${FALSE}`,
    ];
    const { claims } = await agentWith({ docs: FUNICULAR }).check(text.join("\n\n")).result;
    expect(claims.map(({ text, status }) => [text, status])).toEqual([
      ["Passengers on the Tomari funicular pay 650 yen.", "supported"],
      ["It should run later.", "unchecked"],
      [FALSE, "unsupported"],
    ]);
  });

  test("with documents and no search, no cited page is fetched, or vouched for", async () => {
    const { origin, env, asked } = await site();
    const result = await agentWith({ env, docs: FUNICULAR }).check(`${claim} ([a](${origin}/fares)).`).result;
    expect([verdicts(result), asked]).toEqual([["unchecked fact"], []]);
    expect(result.claims[0].problems).toMatchObject([{ code: "link_unread" }]);
  });
});

describe("the command", () => {
  const docs = Object.fromEntries(FUNICULAR.map(({ text }, index) => [`docs/${index}.txt`, text]));
  const check = (name, content, ...flags) =>
    uratori(["check", name, "--docs", "docs", ...flags], { cwd: folder({ ...docs, [name]: content }) });

  test("prints each problem with its line and the nearest evidence, and exits with 3", async () => {
    const { out, code } = await check("draft.md", TEXT);
    expect(code).toBe(3);
    expect(out).toContain("draft.md:3:64: error: the source says 650 yen, not 560 yen [figure_differs]");
    expect(out).toMatch(/↳ 2\.txt.*pay 650 yen/);
    expect(out).toContain("draft.md:4:1: warning:");
    expect(out).toContain("1 supported, 1 unsupported, 1 unconfirmed, 1 opinion");
  });

  test("an unconfirmed fact fails only a strict check", async () => {
    const text = `${TRUE} The cars are painted green.`;
    expect((await check("draft.txt", text)).code).toBe(0);
    expect((await check("draft.txt", text, "--strict")).code).toBe(3);
  });

  test("reads a PDF's table by its header", async () => {
    const rows = [
      ["Year", "Passengers"],
      ["2021", "1,000"],
      ["2022", "283,400"],
    ];
    const cells = rows.flatMap((row, line) => row.map((text, column) => [50 + 150 * column, 100 + 14 * line, text]));
    expect((await check("draft.pdf", pdf([cells]))).out).toContain("Year: 2022; Passengers: 283,400");
  });

  test("names the page of a PDF and the paragraph of a Word file", async () => {
    const children = [TRUE, FALSE].map((text) => new Paragraph(text));
    const word = await Packer.toBuffer(new Document({ sections: [{ children }] }));
    expect((await check("draft.docx", word)).out).toContain("draft.docx:¶2: error");
    expect((await check("draft.pdf", pdf([[[50, 100, TRUE]], [[50, 300, FALSE]]]))).out).toContain(
      "draft.pdf:p. 2: error",
    );
  });
});

test("a check's Markdown has its verdicts, and can be verified and checked again", async () => {
  const agent = agentWith({ docs: FUNICULAR });
  const { id, claims } = await agent.check(TEXT).result;
  const markdown = Buffer.from(await agent.runs.export(id, "markdown")).toString();
  expect(markdown).toContain(`- **Unsupported**: ${FALSE}\n  - the source says 650 yen, not 560 yen\n`);
  expect(markdown).toContain("- **Unconfirmed**: The cars are painted green.");
  expect((await agent.check(markdown).result).claims).toEqual(claims);
  expect((await agent.runs.verify(id)).findings.map(({ text }) => text)).toEqual([FALSE]);
});
