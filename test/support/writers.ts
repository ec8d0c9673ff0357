// The same content in each format, written as that format's programs write it.
import { doc, docx, odt, pptx } from "./office.ts";
import { type Placed, pdf } from "./pdf.ts";

type Style = "plain" | "struck" | "deleted" | "hidden" | "raised" | "ruby" | "fraction";
/** Ruby has its reading as `over`, and a fraction its numerator. */
export type Run = [style: Style, text: string, over?: string];
type Runs = (string | Run)[];
/** A number is the rows that the cell's text spans. The places that it covers are null. */
export type Cell = string | Runs | { text: string; rows: number } | null;

interface Writer {
  extension: string;
  /** A style that the format lacks has no entry. */
  styles: Partial<Record<Style, (text: string, over: string) => string>>;
  paragraph(runs: string): string;
  cell?(runs: string, rows: number, isCovered: boolean): string;
  table?(rows: string[][]): string;
  file(body: string): string | Uint8Array;
}

const tag = (name: string, inner: string, attributes = ""): string => `<${name} ${attributes}>${inner}</${name}>`;
const inTags =
  (table: string, row: string) =>
  (rows: string[][]): string =>
    tag(table, rows.map((cells) => tag(row, cells.join(""))).join(""));
const wordRun = (text: string, style = ""): string => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
const slideRun = (text: string, attributes = "", fill = ""): string =>
  `<a:r><a:rPr ${attributes}>${fill}</a:rPr><a:t>${text}</a:t></a:r>`;
const officeFraction = (under: string, over: string): string =>
  `<m:oMath><m:f><m:num><m:r><m:t>${over}</m:t></m:r></m:num><m:den><m:r><m:t>${under}</m:t></m:r></m:den></m:f></m:oMath>`;
const mathFraction = (under: string, over: string): string =>
  `<math><mfrac><mn>${over}</mn><mn>${under}</mn></mfrac></math>`;
const rubyField = (base: string, reading: string): string =>
  ` EQ \\* jc2 \\* hps10 \\o\\ad(\\s\\up 9(${reading}),${base})`;
const rtfText = (text: string): string =>
  text.replaceAll("\\", "\\\\").replace(/[^ -~]/g, (each) => `\\u${(each.charCodeAt(0) << 16) >> 16}?`);
const odtSpan =
  (style: string) =>
  (text: string): string =>
    tag("text:span", text, `text:style-name="${style}"`);
const docRun = (text: string, property = ""): string => `${JSON.stringify([text, property])},`;
const ODT_STYLES = Object.entries({
  S: 'style:text-line-through-style="solid"',
  H: 'text:display="none"',
  R: 'style:text-position="super 58%"',
})
  .map(([name, property]) => tag("style:style", `<style:text-properties ${property}/>`, `style:name="${name}"`))
  .join("");

const HTML: Writer = {
  extension: "html",
  styles: {
    plain: (text) => text,
    struck: (text) => tag("span", text, 'style="text-decoration: line-through"'),
    deleted: (text) => tag("del", text),
    hidden: (text) => tag("span", text, 'style="display: none"'),
    raised: (text) => tag("sup", text),
    ruby: (text, over) => `<ruby>${text}<rp>(</rp><rt>${over}</rt><rp>)</rp></ruby>`,
    fraction: mathFraction,
  },
  paragraph: (runs) => tag("p", runs),
  cell: (runs, rows, isCovered) => (isCovered ? "" : tag("td", runs, `rowspan="${rows}"`)),
  table: inTags("table", "tr"),
  file: (body) => body,
};

const WRITERS: Record<string, Writer> = {
  HTML,
  mail: {
    ...HTML,
    extension: "eml",
    file: (body) =>
      `Content-Type: text/html; charset=utf-8\r\nContent-Transfer-Encoding: base64\r\n\r\n${Buffer.from(body).toString("base64")}`,
  },
  Markdown: {
    extension: "md",
    styles: { ...HTML.styles, struck: (text) => `~~${text}~~`, hidden: (text) => `<!-- ${text} -->` },
    paragraph: (runs) => `${runs}\n\n`,
    cell: (runs) => runs,
    table: ([header = [], ...rows]) =>
      `${[header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |\n`).join("")}\n`,
    file: (body) => body,
  },
  DOCX: {
    extension: "docx",
    styles: {
      plain: (text) => wordRun(text),
      struck: (text) => wordRun(text, "<w:dstrike/>"),
      deleted: (text) => `<w:del><w:r><w:delText>${text}</w:delText></w:r></w:del>`,
      hidden: (text) => wordRun(text, "<w:vanish/>"),
      raised: (text) => wordRun(text, '<w:vertAlign w:val="superscript"/>'),
      ruby: (text, over) =>
        `<w:r><w:ruby><w:rt>${wordRun(over)}</w:rt><w:rubyBase>${wordRun(text)}</w:rubyBase></w:ruby></w:r>`,
      fraction: officeFraction,
    },
    paragraph: (runs) => tag("w:p", runs),
    cell: (runs, rows, isCovered) =>
      `<w:tc><w:tcPr>${isCovered ? "<w:vMerge/>" : rows > 1 ? '<w:vMerge w:val="restart"/>' : ""}</w:tcPr><w:p>${runs}</w:p></w:tc>`,
    table: inTags("w:tbl", "w:tr"),
    file: docx,
  },
  PPTX: {
    extension: "pptx",
    styles: {
      plain: (text) => slideRun(text),
      struck: (text) => slideRun(text, 'strike="sngStrike"'),
      hidden: (text) => slideRun(text, "", "<a:noFill/>"),
      raised: (text) => slideRun(text, 'baseline="30000"'),
      fraction: (text, over) => tag("a14:m", officeFraction(text, over)),
    },
    paragraph: (runs) => `<p:sp><p:txBody><a:p>${runs}</a:p></p:txBody></p:sp>`,
    cell: (runs, rows, isCovered) =>
      tag("a:tc", `<a:txBody><a:p>${runs}</a:p></a:txBody>`, isCovered ? 'vMerge="1"' : `rowSpan="${rows}"`),
    table: (rows) =>
      `<p:graphicFrame><a:graphic><a:graphicData>${inTags("a:tbl", "a:tr")(rows)}</a:graphicData></a:graphic></p:graphicFrame>`,
    file: (body) => pptx([body]),
  },
  ODT: {
    extension: "odt",
    styles: {
      plain: (text) => text,
      struck: odtSpan("S"),
      hidden: odtSpan("H"),
      raised: odtSpan("R"),
      ruby: (text, over) => tag("text:ruby", tag("text:ruby-base", text) + tag("text:ruby-text", over)),
      fraction: (text, over) => tag("draw:frame", tag("draw:object", mathFraction(text, over))),
    },
    paragraph: (runs) => tag("text:p", runs),
    cell: (runs, rows, isCovered) =>
      isCovered
        ? "<table:covered-table-cell/>"
        : tag("table:table-cell", tag("text:p", runs), `table:number-rows-spanned="${rows}"`),
    table: inTags("table:table", "table:table-row"),
    file: (body) => odt(body, ODT_STYLES),
  },
  RTF: {
    extension: "rtf",
    styles: {
      plain: (text) => `{\\b\\i ${rtfText(text)}}`,
      struck: (text) => `{\\strike ${rtfText(text)}}`,
      deleted: (text) => `{\\deleted ${rtfText(text)}}`,
      hidden: (text) => `{\\v ${rtfText(text)}}`,
      raised: (text) => `{\\super ${rtfText(text)}}`,
      ruby: (text, over) => `{\\field{\\*\\fldinst {${rtfText(rubyField(text, over))}}}{\\fldrslt }}`,
      fraction: (text, over) =>
        `{\\mmath{\\*\\moMath {\\mf{\\mfPr{\\mtype bar}}{\\mnum{\\i {\\mr ${over}}}}{\\mden{\\mr ${text}}}}}{\\mmathPict{\\pict 00ff}}}`,
    },
    paragraph: (runs) => `\\pard ${runs}\\par\n`,
    cell: (runs, rows, isCovered) =>
      `${isCovered ? "\\clvmrg" : rows > 1 ? "\\clvmgf" : ""}\n\\pard\\intbl ${runs}\\cell`,
    table: (rows) =>
      rows
        .map((cells) => cells.map((cell) => cell.split("\n")))
        .map(
          (cells) =>
            `\\trowd${cells.map(([merge], at) => `${merge}\\cellx${1000 * (at + 1)}`).join("")}${cells.map(([, text]) => text).join("")}\\row\n`,
        )
        .join(""),
    file: (body) => `{\\rtf1\\ansi\\uc1 ${body}}`,
  },
  DOC: {
    extension: "doc",
    styles: {
      plain: (text) => docRun(text),
      struck: (text) => docRun(text, "532a01"),
      deleted: (text) => docRun(text, "000801"),
      hidden: (text) => docRun(text, "3c0801"),
      raised: (text) => docRun(text, "482a01"),
      ruby: (text, over) => docRun(`\x13${rubyField(text, over)}\x15`),
      fraction: (text, over) => docRun(`\x13 EQ \\f(${over},${text}) \x14\x15`),
    },
    paragraph: (runs) => runs + docRun("\r"),
    file: (body) => doc(JSON.parse(`[${body.slice(0, -1)}]`)),
  },
};

function runsOf(cell: Cell): Run[] {
  if (cell === null) return [];
  if (!Array.isArray(cell)) return [["plain", typeof cell === "string" ? cell : cell.text]];
  return cell.map((run) => (typeof run === "string" ? ["plain", run] : run));
}

function rowsSpanned(cell: Cell): number {
  return cell !== null && typeof cell === "object" && "rows" in cell ? cell.rows : 1;
}

/** Sets runs one character at a time, each half an em wide or a whole one, so that their places are known. */
function typeset(runs: Run[], left: number, y: number): Placed[] {
  let x = left;
  function set(text: string, from: number, baseline: number, size: number, operators = ""): [Placed[], number] {
    let end = from;
    const letters = [...text].map((letter): Placed => {
      const start = end;
      end += size * (letter > "~" ? 1 : /[ ilt.,frI]/.test(letter) ? 0.3 : /[mwMWA-Z]/.test(letter) ? 0.7 : 0.556);
      return [start, baseline, letter, size, operators];
    });
    return [letters, end];
  }
  const line = (from: number, to: number): string => `${from} ${845 - y} m ${to} ${845 - y} l S`;
  return runs.flatMap(([style, text, over = ""]) => {
    const start = x;
    if (style === "hidden") return set(text, x, y, 10, "3 Tr")[0];
    const [size, baseline] = style === "raised" ? [6, y - 4] : style === "fraction" ? [7, y + 4] : [10, y];
    const [letters, end] = set(text, x, baseline, size);
    x = end;
    if (style === "ruby") return [...letters, ...set(over, start, y - 10, 5)[0]];
    if (style === "fraction") return [...letters, ...set(over, start, y - 4.5, 7)[0], line(start, end)];
    return style === "struck" ? [...letters, line(start, end)] : letters;
  });
}

function writePdf(paragraphs: Runs[], table: Cell[][]): Uint8Array {
  const rows = [...paragraphs.map((runs) => [runs]), ...table];
  const pages = Array.from({ length: Math.ceil(rows.length / 30) }, (_, page) => rows.slice(30 * page, 30 * page + 30));
  return pdf(
    pages.map((lines) =>
      lines.flatMap((cells, row) =>
        cells.flatMap((cell, column) =>
          typeset(runsOf(cell), 60 + 150 * column, 60 + 22 * row + 11 * (rowsSpanned(cell) - 1)),
        ),
      ),
    ),
  );
}

export const FORMATS = [...Object.keys(WRITERS), "PDF"];

/** A file of paragraphs and then a table, or nothing if the format cannot hold them. */
export function write(
  format: string,
  paragraphs: Runs[],
  table: Cell[][] = [],
): [string, string | Uint8Array] | undefined {
  const styles = [...paragraphs, ...table.flat()].flatMap(runsOf).map(([style]) => style);
  const writer = WRITERS[format];
  if (!writer) return styles.includes("deleted") ? undefined : ["a.pdf", writePdf(paragraphs, table)];
  if (!styles.every((style) => writer.styles[style]) || (table.length > 0 && !writer.table)) return undefined;
  const text = (cell: Cell): string =>
    runsOf(cell)
      .map(([style, words, over = ""]) => writer.styles[style]?.(words, over))
      .join("");
  const rows = table.map((cells) =>
    cells.map((cell) => writer.cell?.(text(cell), rowsSpanned(cell), cell === null) ?? ""),
  );
  const body =
    paragraphs.map((runs) => writer.paragraph(text(runs))).join("") + (rows.length > 0 ? writer.table?.(rows) : "");
  return [`a.${writer.extension}`, writer.file(body)];
}
