import JSZip from "jszip";
import mammoth from "mammoth";
import { expect, test } from "vitest";
import { englishReport, japaneseCheck, sketch } from "../../test/support/report.ts";
import { renderDocx } from "./docx.ts";
import type { ReportInput } from "./input.ts";

async function open(input: ReportInput) {
  const buffer = Buffer.from(await renderDocx(input));
  const zip = await JSZip.loadAsync(buffer);
  const { value: html } = await mammoth.convertToHtml({ buffer });
  return { html, part: (name: string) => zip.file(`word/${name}`)!.async("string") };
}

test("another reader finds real headings, lists, tables, footnotes and charts", async () => {
  const { html } = await open(englishReport());
  expect(html).toContain("<h1>Summary</h1>");
  expect(html).toMatch(/<ol><li>The company should renew.*◇<ul><li>Hulls, then engines/);
  expect(html).toMatch(/<thead><tr><th><p>Route<\/p>/);
  expect(html).toMatch(/<img alt="Passengers by route" src="data:image\/png/);
  expect(html).toMatch(/<li id="footnote-1"><p> ?Annual report 2024, p. 3 https:\/\/ferries.example\/annual.pdf/);
  expect(html).toContain("The source says $41 million, not $48 million.");
});

test("a source that is cited again keeps its one footnote", async () => {
  const { html } = await open(englishReport());
  expect(html.match(/<li id="footnote-/g)).toHaveLength(2);
  expect(html.match(/href="#note2"/g)).toHaveLength(2);
});

test("an unconfirmed fact is marked once, whether or not the text marks it", async () => {
  const doubted = { status: "unchecked" } as const;
  const { html } = await open(sketch("⟦One.⟧ ⟦Two.⟧ (unconfirmed)", { claims: [doubted, doubted] }));
  expect(html).toContain("One.\u00a0[Unconfirmed] Two. (unconfirmed)</p>");
});

test("a Japanese report is on A4, in Japanese fonts, with page numbers", async () => {
  const { html, part } = await open(japaneseCheck());
  expect(html).toContain("18万人に達した。\u00a0[裏付けなし]");
  expect(await part("document.xml")).toContain('<w:pgSz w:w="11906" w:h="16838"');
  expect(await part("styles.xml")).toMatch(/w:eastAsia="Yu Mincho".*w:eastAsia="ja-JP"/);
  expect(await part("footer1.xml")).toMatch(/PAGE.*NUMPAGES/);
});

test("a column of prose leaves a long figure room to stay on one line", async () => {
  const widthOfFigures = async (remark: string) => {
    const { part } = await open(
      sketch(`| A | B | C | D | E |\n|-|-|-|-|-|\n| 123,456,789,012${` | ${remark}`.repeat(4)} |`),
    );
    return Number(/<w:gridCol w:w="(\d+)"/.exec(await part("document.xml"))![1]);
  };
  // Fifteen characters of 9.5 points, and the cell's margins.
  expect(await widthOfFigures("The ferry ran late. ".repeat(6))).toBeGreaterThan(15 * 105 + 220);
});

test("markup and control characters cannot break the file, and unsafe addresses are not linked", async () => {
  const text =
    "# A\u0001 </w:t>\n\nB\u000c\ud800 & [x](javascript:alert(1))[^1] ![gone](charts/gone.png)\n\n[^1]: C\u0002[^1]";
  const { html, part } = await open(sketch(text, { warnings: [{ code: "w", message: "D\u001b" }] }));
  expect(html).toMatch(/A &lt;\/w:t&gt;.*B &amp; x.*\[Image: gone\]/);
  const xml = await Promise.all(["document.xml", "footnotes.xml", "_rels/document.xml.rels"].map(part));
  expect(xml.join("")).not.toMatch(/\p{Cc}|javascript/u);
});
