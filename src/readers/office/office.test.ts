import { randomBytes } from "node:crypto";
import { describe, expect, test } from "vitest";
import { doc, docx, odt, pptx, relations } from "../../../test/support/office.ts";
import { kindsLeftOut, read, tablesIn, textIn } from "../../../test/support/reading.ts";

const run = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (runs, style = "") => `<w:p><w:pPr>${style}</w:pPr>${runs.startsWith("<") ? runs : run(runs)}</w:p>`;
const value = (name, val) => `<w:${name} w:val="${val}"/>`;

describe("Word", () => {
  const level = (at, format, text, more = "") =>
    `<w:lvl w:ilvl="${at}">${value("start", 1)}${value("numFmt", format)}${value("lvlText", text)}${more}</w:lvl>`;
  const numbering = (...levels) => ({
    "word/numbering.xml": `<w:numbering><w:abstractNum w:abstractNumId="0">${levels.join("")}</w:abstractNum>
      <w:num w:numId="1">${value("abstractNumId", 0)}</w:num>
      <w:num w:numId="2">${value("abstractNumId", 0)}<w:lvlOverride w:ilvl="0">${value("startOverride", 14)}</w:lvlOverride></w:num></w:numbering>`,
  });
  const item = (text, at = 0, list = 1, more = "") =>
    paragraph(text, `<w:numPr>${value("ilvl", at)}${value("numId", list)}</w:numPr>${more}`);
  const mark = (type) => `<w:r><w:fldChar w:fldCharType="${type}"/></w:r>`;
  const field = (instruction, result) =>
    `${mark("begin")}<w:r><w:instrText>${instruction}</w:instrText></w:r>${result}${mark("end")}`;

  test("automatic numbers are counted by level, and skip a deleted paragraph", async () => {
    const gone = item("<w:del><w:r><w:delText>旧</w:delText></w:r></w:del>", 0, 1, "<w:rPr><w:del/></w:rPr>");
    const body = [
      item("総則"),
      item("朝", 1),
      item("夕", 1),
      gone,
      item("料金"),
      item("昼", 1),
      item("罰則", 0, 2),
      item("附則", 0, 2),
    ];
    const file = docx(
      body.join(""),
      numbering(level(0, "japaneseCounting", "第%1条"), level(1, "aiueoFullWidth", "(%2)")),
    );
    expect(await textIn("a.docx", file)).toBe(
      "第一条 総則\n(ア) 朝\n(イ) 夕\n第二条 料金\n(ア) 昼\n第十四条 罰則\n第十五条 附則",
    );
  });

  test("articles may run on past a chapter", async () => {
    const levels = numbering(
      level(0, "upperRoman", "Part %1"),
      level(1, "decimal", "Article %2", value("lvlRestart", 0)),
    );
    const file = docx([item("Huts"), item("Beds", 1), item("Trails"), item("Signs", 1)].join(""), levels);
    expect(await textIn("a.docx", file)).toBe("Part I Huts\nArticle 1 Beds\nPart II Trails\nArticle 2 Signs");
  });

  test("styles give headings their level and number, and can hide text", async () => {
    const styles = `<w:styles>
      <w:style w:styleId="a1">${value("name", "heading 1")}<w:pPr><w:numPr>${value("numId", 1)}</w:numPr></w:pPr></w:style>
      <w:style w:styleId="Sub"><w:pPr>${value("outlineLvl", 1)}</w:pPr></w:style>
      <w:style w:styleId="Draft"><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:styleId="Memo">${value("basedOn", "Draft")}</w:style></w:styles>`;
    const body = [
      paragraph("Fees", value("pStyle", "a1")),
      paragraph("Winter", value("pStyle", "Sub")),
      paragraph(run("Beds cost 9.") + run(" Or 7.", value("rStyle", "Memo")) + run(" Or 5.", value("color", "FFFFFF"))),
      paragraph(run("Secret.") + run("Shown again.", value("vanish", 0)), value("pStyle", "Draft")),
    ];
    const file = docx(body.join(""), { "word/styles.xml": styles, ...numbering(level(0, "decimal", "%1.")) });
    expect((await read("a.docx", file)).passages).toMatchObject([
      { heading: "1. Fees > Winter", text: "Beds cost 9.\n\nShown again." },
    ]);
  });

  test("fields show their results, and never their instructions", async () => {
    const inner = field("MERGEFIELD kind", mark("separate") + run("member"));
    const body = [
      paragraph(`${run("Rent is ")}<w:fldSimple w:instr="DOCPROPERTY Rent">${run("8,200")}</w:fldSimple>`),
      paragraph(run("Deposit: ") + field("IF ", `${inner}${mark("separate")}${run("150")}`)),
      paragraph(field('HYPERLINK "https://example.com/map"', mark("separate") + run("The map"))),
      paragraph(run("小屋は") + field("EQ \\* jc2 \\o\\ad(\\s\\up 9(つるぎ),剱)", "") + run("にある")),
      paragraph(`${run("It fell ")}<w:r><w:sym w:font="Symbol" w:char="F02D"/><w:t>4</w:t></w:r>`),
    ];
    const file = docx(body.join(""));
    expect(await textIn("a.docx", file)).toBe("Rent is 8,200\nDeposit: 150\nThe map\n小屋は剱にある\nIt fell −4");
    expect((await read("a.docx", file)).links).toEqual([{ url: "https://example.com/map", text: "The map" }]);
  });

  test("an equation is written on one line, and an object that cannot be read leaves a mark", async () => {
    const m = (name, inner) =>
      `<m:${name}>${inner.startsWith("<") ? inner : `<m:r><m:t>${inner}</m:t></m:r>`}</m:${name}>`;
    const equation = m(
      "oMath",
      m("sSup", m("e", "r") + m("sup", "2")) + m("r", "=1") + m("f", m("num", "a+b") + m("den", m("rad", m("e", "c")))),
    );
    const file = docx(
      paragraph(equation) + paragraph(`${run("Take ")}<w:r><w:object><o:OLEObject/></w:object></w:r>${run(" of it.")}`),
    );
    expect(await textIn("a.docx", file)).toBe("r²=1 (a+b)/(√c)\nTake […] of it.");
    expect(kindsLeftOut(await read("a.docx", file))).toEqual(["object"]);
  });

  test("a text box is read once, and a footnote stays in its section", async () => {
    const box = `<w:txbxContent>${paragraph("Boxed.")}</w:txbxContent>`;
    const body = [
      paragraph("Huts", value("pStyle", "Heading1")),
      paragraph(
        `${run("Beds: 36")}<w:r><w:footnoteReference w:id="2"/><mc:AlternateContent><mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback></mc:AlternateContent></w:r>`,
      ),
      paragraph("Trails", value("pStyle", "Heading1")),
      paragraph("Steep."),
    ];
    const notes = {
      "word/footnotes.xml": `<w:footnotes><w:footnote w:id="2">${paragraph("In July.")}</w:footnote></w:footnotes>`,
    };
    expect((await read("a.docx", docx(body.join(""), notes))).passages).toMatchObject([
      { heading: "Huts", text: "Beds: 36\n\nBoxed.\n\nIn July." },
      { heading: "Trails", text: "Steep." },
    ]);
  });

  test("rows keep their columns when they start late, are deleted, or lie on an uneven grid", async () => {
    const cell = (text, span = 1) => `<w:tc><w:tcPr>${value("gridSpan", span)}</w:tcPr>${paragraph(text)}</w:tc>`;
    const row = (style, ...cells) => `<w:tr><w:trPr>${style}</w:trPr>${cells.join("")}</w:tr>`;
    const rows = [
      row("", cell("Valley"), cell("Hut", 2), cell("Beds")),
      row("", cell("East"), cell("Col", 2), cell("36")),
      row(value("gridBefore", 1), cell("Tarn", 2), cell("14")),
      row("<w:del/>", cell("West"), cell("Old", 2), cell("99")),
    ];
    expect(await tablesIn("a.docx", docx(`<w:tbl>${rows.join("")}</w:tbl>`))).toEqual([
      [
        ["Valley", "Hut", "Beds"],
        ["East", "Col", 36],
        [expect.toBeOneOf([null, "East"]), "Tarn", 14],
      ],
    ]);
  });

  test("a file is known by its content, whatever its name", async () => {
    expect(await textIn("a.doc", docx(paragraph("Packed.")))).toBe("Packed.");
    expect(await textIn("a.doc", "{\\rtf1 Rich.\\par}")).toBe("Rich.");
    expect(
      await textIn(
        "download",
        doc([
          ["Old and ", 0x835],
          ["slanted 2.\r", 0x836],
        ]),
      ),
    ).toBe("Old and slanted 2.");
  });

  test.each(["a.docx", "a.pptx", "a.odt", "a.doc"])("a damaged %s says so", async (name) => {
    await expect(read(name, "PK\x03\x04 cut short")).rejects.toMatchObject({ code: "damaged_file" });
  });

  const padding = { "large.xml": randomBytes(300_000).toString("hex") };
  test.each([
    ["a.docx", docx("", padding)],
    ["a.pptx", pptx([""], padding)],
    ["a.odt", odt("", "", padding)],
  ])("%s is refused if it unpacks past the limit", async (name, file) => {
    const bytes = Buffer.from(file);
    bytes.writeUInt32LE(120 * 1024 * 1024, bytes.lastIndexOf("PK\x01\x02") + 24);
    await expect(read(name, bytes)).rejects.toThrow(/unpacks to 12\d MB/);
  });
});

test("ODT numbers its lists and headings, and leaves out comments and tracked deletions", async () => {
  const styles = `<text:list-style style:name="L"><text:list-level-style-number text:level="1" style:num-format="一, 二, 三, ..." style:num-prefix="第" style:num-suffix="条"/></text:list-style>
    <text:outline-style><text:outline-level-style text:level="1" style:num-format="1" style:num-suffix="."/></text:outline-style>`;
  const list = (text, more = "") =>
    `<text:list text:style-name="L" ${more}><text:list-item><text:p>${text}</text:p></text:list-item></text:list>`;
  const body = `<text:tracked-changes><text:changed-region><text:deletion><text:p>旧料金</text:p></text:deletion></text:changed-region></text:tracked-changes>
    <text:h text:outline-level="1">規約</text:h>${list("目的<office:annotation><text:p>要確認</text:p></office:annotation>")}${list("料金", 'text:continue-numbering="true"')}`;
  const document = await read("a.odt", odt(body, styles));
  expect(document.passages).toMatchObject([{ heading: "1. 規約", text: "第一条 目的\n\n第二条 料金" }]);
  expect(kindsLeftOut(document)).toEqual(["struck"]);
});

test("RTF keeps its automatic numbers and its Shift_JIS ruby", async () => {
  const ruby = "{\\field{\\*\\fldinst EQ \\\\o\\\\ad(\\\\s\\\\up 9(\\'82\\'e2\\'82\\'dc),\\'8e\\'52)}{\\fldrslt}}";
  expect(
    await textIn("a.rtf", `{\\rtf1\\ansi\\ansicpg932 {\\listtext \\'91\\'e63\\'8f\\'f0\\tab}\\ls1 ${ruby}\\par}`),
  ).toBe("第3条 山");
});

test("white text is hidden on paper, and shown on a colour", async () => {
  const cell = (text, fill) =>
    `<w:tc><w:tcPr><w:shd w:fill="${fill}"/></w:tcPr>${paragraph(run(text, value("color", "FFFFFF")))}</w:tc>`;
  expect(
    await textIn("a.docx", docx(`<w:tbl><w:tr>${cell("Shown", "003366")}${cell("Unseen", "auto")}</w:tr></w:tbl>`)),
  ).toBe("Shown");
});

test("an RTF style that is named a heading makes a section", async () => {
  const rtf = "{\\rtf1{\\stylesheet{\\s1\\b Heading 1;}}\\pard\\s1 Huts\\par\\pard Beds: 36\\par}";
  expect((await read("a.rtf", rtf)).passages).toMatchObject([{ heading: "Huts", text: "Beds: 36" }]);
});

describe("slides", () => {
  const shape = (text, { role = "body", about = "", x = 0, bullet = "" } = {}) =>
    `<p:sp><p:nvSpPr><p:cNvPr ${about}/><p:nvPr><p:ph type="${role}"/></p:nvPr></p:nvSpPr>
      <p:spPr><a:xfrm><a:off x="${x}" y="0"/><a:ext cx="9" cy="9"/></a:xfrm></p:spPr>
      <p:txBody>${text
        .split("\n")
        .map((line) => `<a:p><a:pPr>${bullet}</a:pPr><a:r><a:t>${line}</a:t></a:r></a:p>`)
        .join("")}</p:txBody></p:sp>`;

  test("are cited by their place in the show, with their notes, and without what is hidden", async () => {
    const slides = [
      shape("Beds rose to 36.") + shape("Huts", { role: "title" }) + shape("1", { role: "sldNum" }),
      { shapes: shape("An old plan."), attributes: 'show="0"' },
      `<p:grpSp>${shape("Book\nPay", { bullet: '<a:buAutoNum type="arabicParenR"/>' })}</p:grpSp>${shape("Parked.", { x: 950 })}${shape("Veiled.", { about: 'hidden="1"' })}`,
    ];
    const document = await read(
      "a.pptx",
      pptx(slides, {
        "ppt/slides/_rels/slide3.xml.rels": relations({ n: "../notesSlides/n.xml" }),
        "ppt/notesSlides/n.xml": `<p:notes>${shape("Counted in July.")}${shape("1", { role: "sldNum" })}</p:notes>`,
      }),
    );
    expect(document.passages.map(({ locator, heading, text }) => [locator, heading, text])).toEqual([
      ["slide 1", "Huts", "Huts\n\nBeds rose to 36.\n\nCounted in July."],
      ["slide 3", undefined, "1) Book\n\n2) Pay"],
    ]);
    expect(kindsLeftOut(document)).toEqual(["hidden"]);
  });

  test("a chart is the table of its values, as their format shows them", async () => {
    const points = (...values) => values.map((each, at) => `<c:pt idx="${at}"><c:v>${each}</c:v></c:pt>`).join("");
    const file = pptx(
      ['<p:graphicFrame><a:graphic><a:graphicData><c:chart r:id="c"/></a:graphicData></a:graphic></p:graphicFrame>'],
      {
        "ppt/slides/_rels/slide1.xml.rels": relations({ c: "../charts/c.xml" }),
        "ppt/charts/c.xml": `<c:chartSpace><c:ser><c:tx>${points("Full")}</c:tx><c:cat>${points("Col", "Tarn")}</c:cat>
        <c:val><c:formatCode>0.0%</c:formatCode>${points(0.815, 0.4)}</c:val></c:ser></c:chartSpace>`,
      },
    );
    expect((await tablesIn("a.pptx", file))[0].slice(1)).toEqual([
      ["Col", 81.5],
      ["Tarn", 40],
    ]);
  });
});
