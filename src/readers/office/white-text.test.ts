import { describe, expect, test } from "vitest";
import { doc, docx, odt, pptx, relations } from "../../../test/support/office.ts";
import { kindsLeftOut, read, tablesIn, textIn } from "../../../test/support/reading.ts";

const run = (text, style = "") => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
const paragraph = (runs, style = "") => `<w:p><w:pPr>${style}</w:pPr>${runs.startsWith("<") ? runs : run(runs)}</w:p>`;
const value = (name, val) => `<w:${name} w:val="${val}"/>`;

describe("white text", () => {
  const fill = (colour) =>
    `<a:solidFill><a:${/^\w{6}$/.test(colour) ? "srgb" : "scheme"}Clr val="${colour}"/></a:solidFill>`;
  const at = (x) => `<a:xfrm><a:off x="${x}" y="0"/><a:ext cx="100" cy="100"/></a:xfrm>`;
  const shape = (text, ink, paint = "") =>
    `<p:sp><p:spPr>${at(0)}${paint}</p:spPr><p:txBody><a:p><a:r><a:rPr>${ink}</a:rPr><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const picture = (x) => `<p:pic><p:spPr>${at(x)}</p:spPr></p:pic>`;
  const design = (master = "", background = "bg1") => ({
    "ppt/slides/_rels/slide1.xml.rels": relations({ r: "../slideLayouts/a.xml" }),
    "ppt/slideLayouts/_rels/a.xml.rels": relations({ r: "../slideMasters/a.xml" }),
    "ppt/slideMasters/_rels/a.xml.rels": relations({ r: "../theme/a.xml" }),
    "ppt/slideMasters/a.xml": `<p:sldMaster><p:cSld><p:bg><p:bgPr>${fill(background)}</p:bgPr></p:bg><p:spTree>${master}</p:spTree></p:cSld><p:clrMap bg1="lt1"/></p:sldMaster>`,
    "ppt/theme/a.xml": `<a:theme><a:themeElements><a:clrScheme><a:lt1><a:sysClr val="window" lastClr="FFFFFF"/></a:lt1></a:clrScheme></a:themeElements></a:theme>`,
  });

  test.each([
    ["a white slide", "", design(), false],
    ["a white slide, beside a picture", "", design(picture(500)), false],
    ["a white box", fill("FFFFFF"), design(picture(0)), false],
    ["a blue box", fill("000080"), design(), true],
    ["a blue slide", "", design("", "000080"), true],
    ["the master's picture", "", design(picture(50)), true],
  ])("on %s", async (_, paint, others, isShown) => {
    const file = pptx([shape("Beds: 36", "") + shape("Beds: 99", fill("bg1"), paint)], others);
    expect((await textIn("a.pptx", file)).includes("99")).toBe(isShown);
  });

  test.each([
    [fill("FFFFFF"), false],
    ["<a:noFill/>", false],
    [fill("000080"), true],
  ])("in a Word text box with %s", async (paint, isShown) => {
    const inner = paragraph(run("Beds: 99", value("color", "FFFFFF")));
    const box = `<w:r><wps:wsp><wps:spPr>${paint}</wps:spPr><wps:txbx><w:txbxContent>${inner}</w:txbxContent></wps:txbx></wps:wsp></w:r>`;
    expect((await textIn("a.docx", docx(paragraph(run("Beds: 36") + box)))).includes("99")).toBe(isShown);
  });

  const row = (shading, text) =>
    `\\trowd\\clcbpat2\\cellx900${shading}\\cellx1800\\pard\\intbl Beds\\cell ${text}\\cell\\row`;
  test.each([
    ["paper", "\\pard Beds: \\cf1 99\\cf0 .\\par", false],
    ["paper, after a shaded paragraph", "\\pard\\cbpat2 Huts\\par\\pard Beds: {\\cf1 99}\\par", false],
    ["white shading", "\\pard\\cbpat1 Beds: {\\cf1 99}\\par", false],
    ["a clear cell beside a shaded one", row("", "{\\cf1 99}"), false],
    ["a shaded cell", row("\\clcbpat2", "{\\cf1 99}"), true],
    ["a shaded paragraph", "\\pard\\cf1\\cbpat2 Beds: 99\\cf0\\par", true],
    ["a highlight", "\\pard Beds: {\\cf1\\highlight2 99}\\par", true],
    ["a coloured page", "{\\*\\background}\\pard Beds: {\\cf1 99}\\par", true],
    ["a shaded paragraph, but hidden", "\\pard\\cbpat2 Beds: {\\v\\cf1 99}\\par", false],
  ])("in RTF on %s", async (_, body, isShown) => {
    const colours = "{\\colortbl;\\red255\\green255\\blue255;\\red0\\green0\\blue99;}";
    const text = await textIn("a.rtf", `{\\rtf1${colours}${body}\\pard Stoves: 2\\par}`);
    expect([text.includes("99"), text.endsWith("Stoves: 2")]).toEqual([isShown, true]);
  });

  const inFrame = (style) => (text) =>
    `<text:p><draw:frame draw:style-name="${style}"><draw:text-box>${text}</draw:text-box></draw:frame></text:p>`;
  const inCell = (style) => (text) =>
    `<table:table><table:table-row table:style-name="${style}"><table:table-cell>${text}</table:table-cell></table:table-row></table:table>`;
  const bluePage = '<a><style:page-layout><b fo:background-color="#000080"/></style:page-layout></a>';
  test.each([
    ["a clear frame", inFrame(""), false],
    ["a clear cell", inCell(""), false],
    ["a blue frame", inFrame("Blue"), true],
    ["a blue row", inCell("Blue"), true],
    ["a frame that may lie over a picture", (text) => inFrame("")(`<text:p><draw:image/></text:p>${text}`), true],
    ["a blue page", (text) => text, true, { "styles.xml": bluePage }],
  ])("in ODT on %s", async (_, wrap, isShown, others = {}) => {
    const styles = `<style:style style:name="White"><style:text-properties fo:color="#ffffff"/></style:style>
      <style:style style:name="Blue"><style:graphic-properties fo:background-color="#000080"/></style:style>`;
    const body = `<text:p>Beds: 36</text:p>${wrap('<text:p text:style-name="White">Beds: 99</text:p>')}`;
    expect((await textIn("a.odt", odt(body, styles, others))).includes("99")).toBe(isShown);
  });

  // Each property is its code and its operand, low bytes first.
  const [WHITE, HIGHLIGHT, SHADED, IN_TABLE] = ["7068ffffff00", "0c2a09", "2d442001", "162401"];
  const rowEnd = (shading) => ["\x07", "", `${IN_TABLE}17240109d604${shading}`];
  const cell = (text, ink = "") => [`${text}\x07`, ink, IN_TABLE];
  test("in .doc, is hidden on paper and shown on shading", async () => {
    const file = doc([
      ["The hut has 36 beds in all."],
      [" Or 99.", WHITE],
      [" Dry.\r", WHITE + HIGHLIGHT],
      ["Stoves: 2\r", WHITE, SHADED],
    ]);
    expect(await textIn("a.doc", file)).toBe("The hut has 36 beds in all. Dry.\nStoves: 2");
    expect(kindsLeftOut(await read("a.doc", file))).toEqual(["hidden"]);
  });

  test("in a .doc table, is hidden in clear rows and shown in a shaded header", async () => {
    const file = doc([
      ...[cell("Hut", WHITE), cell("Beds", WHITE), rowEnd("20012001")],
      ...[cell("High Col"), ["36"], cell("00", WHITE), rowEnd("00000000")],
      ...[cell("Black Tarn"), cell("14"), rowEnd("00000000")],
      ["\r"],
    ]);
    expect(await tablesIn("a.doc", file)).toEqual([
      [
        ["Hut", "Beds"],
        ["High Col", 36],
        ["Black Tarn", 14],
      ],
    ]);
  });

  test("in .doc, is shown where most text is white", async () => {
    expect(await textIn("a.doc", doc([["Beds: 36\r", WHITE]]))).toBe("Beds: 36");
  });
});
