// Writes one description of a workbook in each of the three formats, down to the fonts that SheetJS cannot write.
import { CFB, utils } from "@e965/xlsx";
import { strToU8, zipSync } from "fflate";
import { format as applyFormat, isDateFormat } from "numfmt";

type Font = "plain" | "struck" | "raised";
type Runs = [text: string, font?: Font][];

interface Cell {
  value?: string | number;
  /** A pattern, or the number of one that is built in. */
  format?: string | number;
  struck?: boolean;
  /** White text, and what it stands on. */
  whiteOn?: "paper" | "blue";
  runs?: Runs;
  formula?: string;
}

export interface Sheet {
  name?: string;
  rows: (Cell | string | number | null)[][];
  merges?: string[];
  hidden?: boolean;
  hiddenRows?: number[];
  hiddenColumns?: number[];
}

const FONTS: Font[] = ["plain", "struck", "raised"];
const FIRST_OWN_FORMAT = 164;

const escaped = (text: unknown): string =>
  String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
const nameOf = ({ name }: Sheet, at: number): string => name ?? `Sheet${at + 1}`;
const zip = (parts: Record<string, string>): Uint8Array =>
  zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])), { level: 0 });

function cellsOf({ rows }: Sheet): Cell[][] {
  return rows.map((row) => row.map((cell) => (typeof cell === "object" ? (cell ?? {}) : { value: cell })));
}

/** Each format gets four styles: plain, struck out, white, and white on blue. */
function stylesOf(sheets: Sheet[]): { formats: (string | number)[]; ids: number[]; styleOf: (cell: Cell) => number } {
  const formats = [...new Set([0, ...sheets.flatMap(cellsOf).flatMap((row) => row.map(({ format = 0 }) => format))])];
  return {
    formats,
    ids: formats.map((format, at) => (typeof format === "number" ? format : FIRST_OWN_FORMAT + at)),
    styleOf: ({ format = 0, struck, whiteOn }) =>
      4 * formats.indexOf(format) + (whiteOn ? { paper: 2, blue: 3 }[whiteOn] : Number(Boolean(struck))),
  };
}

function runsOf({ runs, value }: Cell): Runs | undefined {
  return runs ?? (typeof value === "string" ? [[value]] : undefined);
}

/** `settings` is XML for the workbook's own part, such as its date system. */
export function xlsx(sheets: Sheet[], settings = ""): Uint8Array {
  const { formats, ids, styleOf } = stylesOf(sheets);
  const main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"';
  const office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const marks = { plain: "", struck: "<strike/>", raised: '<vertAlign val="superscript"/>' };
  const strings: string[] = [];

  function cellXml(cell: Cell, r: number, c: number): string {
    const start = `<c r="${utils.encode_cell({ r, c })}" s="${styleOf(cell)}"`;
    const runs = cell.runs?.map(([text, font = "plain"]) => `<r><rPr>${marks[font]}</rPr><t>${escaped(text)}</t></r>`);
    if (runsOf(cell))
      return `${start} t="s"><v>${strings.push(runs?.join("") ?? `<t>${escaped(cell.value)}</t>`) - 1}</v></c>`;
    return `${start}>${cell.formula ? `<f>${cell.formula}</f>` : ""}${cell.value === undefined ? "" : `<v>${cell.value}</v>`}</c>`;
  }

  const parts = sheets.map((sheet, at) => {
    const columns = sheet.hiddenColumns?.map((c) => `<col min="${c + 1}" max="${c + 1}" hidden="1"/>`).join("");
    const rows = cellsOf(sheet).map(
      (row, r) =>
        `<row r="${r + 1}"${sheet.hiddenRows?.includes(r) ? ' hidden="1"' : ""}>${row.map((cell, c) => cellXml(cell, r, c)).join("")}</row>`,
    );
    const merges = (sheet.merges ?? []).map((range) => `<mergeCell ref="${range}"/>`).join("");
    const xml = `<cols>${columns ?? ""}</cols><sheetData>${rows.join("")}</sheetData><mergeCells>${merges}</mergeCells>`;
    return [`worksheets/sheet${at + 1}.xml`, "worksheet", `<worksheet ${main}>${xml}</worksheet>`] as const;
  });
  const patterns = formats.map((format, at) =>
    typeof format === "string" ? `<numFmt numFmtId="${ids[at]}" formatCode="${escaped(format)}"/>` : "",
  );
  const styles = `<numFmts>${patterns.join("")}</numFmts><fonts><font><sz val="9"/></font><font><strike/></font><font><color rgb="FFFFFFFF"/></font></fonts>
    <fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FF000080"/></patternFill></fill></fills>
    <cellXfs>${ids.map((id) => `<xf numFmtId="${id}" fontId="0"/><xf numFmtId="${id}" fontId="1"/><xf numFmtId="${id}" fontId="2" fillId="0"/><xf numFmtId="${id}" fontId="2" fillId="1"/>`).join("")}</cellXfs>`;
  const all = [
    ...parts,
    ["styles.xml", "styles", `<styleSheet ${main}>${styles}</styleSheet>`],
    ["sharedStrings.xml", "sharedStrings", `<sst ${main}>${strings.map((text) => `<si>${text}</si>`).join("")}</sst>`],
  ];
  const listed = sheets.map(
    (sheet, at) =>
      `<sheet name="${nameOf(sheet, at)}" sheetId="${at + 1}" r:id="r${at}"${sheet.hidden ? ' state="hidden"' : ""}/>`,
  );
  const types = [["workbook.xml", "sheet.main"], ...all].map(
    ([name, type]) =>
      `<Override PartName="/xl/${name}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const relations = (items: string): string =>
    `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${items}</Relationships>`;
  return zip({
    "[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${types.join("")}</Types>`,
    "_rels/.rels": relations(`<Relationship Id="r" Type="${office}/officeDocument" Target="xl/workbook.xml"/>`),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${office}">${settings}<sheets>${listed.join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relations(
      all.map(([name, type], at) => `<Relationship Id="r${at}" Type="${office}/${type}" Target="${name}"/>`).join(""),
    ),
    ...Object.fromEntries(all.map(([name, , xml]) => [`xl/${name}`, xml])),
  });
}

const words = (...numbers: number[]): Buffer => Buffer.from(Uint16Array.from(numbers).buffer);
const wide = (text: string): Buffer => Buffer.from(text, "utf16le");

function record(type: number, ...parts: Buffer[]): Buffer {
  const data = Buffer.concat(parts);
  return Buffer.concat([words(type, data.length), data]);
}

/** Excel 97's format. As in Excel's own files, a record of strings may end in the middle of one. */
export function xls(sheets: Sheet[]): Uint8Array {
  const { formats, ids, styleOf } = stylesOf(sheets);
  const begin = (kind: number): Buffer => record(0x809, words(0x600, kind, 0, 0, 0, 0, 0, 0));
  const strings: Runs[] = [];

  function cellRecord(cell: Cell, r: number, c: number): Buffer[] {
    const [place, runs] = [words(r, c, styleOf(cell)), runsOf(cell)];
    if (runs) return [record(0xfd, place, words(strings.push(runs) - 1, 0))];
    return cell.value === undefined
      ? []
      : [record(0x203, place, Buffer.from(Float64Array.of(Number(cell.value)).buffer))];
  }

  const bodies = sheets.map((sheet) =>
    Buffer.concat([
      begin(0x10),
      ...(sheet.hiddenColumns ?? []).map((c) => record(0x7d, words(c, c, 2000, 0, 1, 0))),
      ...(sheet.hiddenRows ?? []).map((r) => record(0x208, words(r, 0, 0, 255, 0, 0, 0x20, 0))),
      ...cellsOf(sheet).flatMap((row, r) => row.flatMap((cell, c) => cellRecord(cell, r, c))),
      ...(sheet.merges ?? []).map(utils.decode_range).map(({ s, e }) => record(0xe5, words(1, s.r, e.r, s.c, e.c))),
      record(0x0a),
    ]),
  );
  const table: Buffer[][] = [[]];
  strings.forEach((runs, place) => {
    const text = runs.map(([part]) => part).join("");
    const changes = runs.flatMap(([, font], at) =>
      font ? [runs.slice(0, at).flatMap(([part]) => [...part]).length, FONTS.indexOf(font)] : [],
    );
    table.at(-1)?.push(words(text.length), Buffer.of(9), words(changes.length / 2), wide(text.slice(0, 1)));
    if (text.length > 1 && (place < 10 || place % 200 === 0)) table.push([Buffer.of(1)]);
    table.at(-1)?.push(wide(text.slice(1)), words(...changes));
  });
  const head = (start: number): Buffer =>
    Buffer.concat([
      begin(5),
      ...[...FONTS, "white"].map((font) =>
        record(
          0x31,
          words(200, font === "struck" ? 8 : 0, font === "white" ? 9 : 0, 400, Number(font === "raised"), 0, 0),
          Buffer.of(1, 1),
          wide("A"),
        ),
      ),
      ...formats.flatMap((format, at) =>
        typeof format === "string" ? record(0x41e, words(ids[at] ?? 0, format.length), Buffer.of(1), wide(format)) : [],
      ),
      ...ids.flatMap((id) =>
        [0, 1, 3, 3].map((font, at) => record(0xe0, words(font, id, 0, 0, 0, 0, 0, 0, at === 3 ? 0x400 : 0, 12))),
      ),
      ...sheets.map((sheet, at) => {
        const [name, place] = [nameOf(sheet, at), bodies.slice(0, at).reduce((sum, { length }) => sum + length, start)];
        return record(
          0x85,
          words(place & 0xffff, place >> 16),
          Buffer.of(Number(Boolean(sheet.hidden)), 0, name.length, 1),
          wide(name),
        );
      }),
      record(0xfc, words(strings.length, 0, strings.length, 0)),
      ...table.map((parts) => record(0x3c, ...parts)),
      record(0x0a),
    ]);
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, "/Workbook", Buffer.concat([head(head(0).length), ...bodies]));
  return CFB.write(container, { type: "buffer" });
}

/** An OpenDocument file of the given `table:table` elements. */
export function odsOf(tables: string): Uint8Array {
  const spaces = ["office", "table", "text", "style"].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  const styles = Object.entries({
    struck: '<style:text-properties style:text-line-through-style="solid"/>',
    raised: '<style:text-properties style:text-position="super 58%"/>',
    paper: '<style:text-properties fo:color="#ffffff"/>',
    blue: '<style:table-cell-properties fo:background-color="#000080"/><style:text-properties fo:color="#ffffff"/>',
    hidden: '<style:table-properties table:display="false"/>',
  }).map(([name, xml]) => `<style:style style:name="${name}">${xml}</style:style>`);
  return zip({
    mimetype: "application/vnd.oasis.opendocument.spreadsheet",
    "META-INF/manifest.xml": "<manifest:manifest></manifest:manifest>",
    "content.xml": `<office:document-content ${spaces.join(" ")}><office:automatic-styles>${styles.join("")}</office:automatic-styles>
      <office:body><office:spreadsheet>${tables}</office:spreadsheet></office:body></office:document-content>`,
  });
}

function odsCell(cell: Cell, spans: string): string {
  const { value, format = "General", formula, struck, whiteOn } = cell;
  const style = struck ? "struck" : whiteOn;
  const start = `<table:table-cell${spans}${style ? ` table:style-name="${style}"` : ""}${formula ? ` table:formula="of:=${formula}"` : ""}`;
  const holding = (attributes: string, text: string): string =>
    `${start} ${attributes}><text:p>${text}</text:p></table:table-cell>`;
  const runs = runsOf(cell)?.map(([text, font]) =>
    font ? `<text:span text:style-name="${font}">${escaped(text)}</text:span>` : escaped(text),
  );
  if (runs) return holding('office:value-type="string"', runs.join(""));
  if (typeof value !== "number") return `${start}/>`;
  const pattern = typeof format === "number" ? "yyyy-mm-dd" : format;
  const shown = escaped(applyFormat(pattern, value));
  if (pattern.startsWith("[h]"))
    return holding(`office:value-type="time" office:time-value="${applyFormat('"PT"[h]"H"mm"M"ss"S"', value)}"`, shown);
  if (!isDateFormat(pattern)) return holding(`office:value-type="float" office:value="${value}"`, shown);
  return holding(`office:value-type="date" office:date-value="${applyFormat('yyyy-mm-dd"T"hh:mm:ss', value)}"`, shown);
}

export function ods(sheets: Sheet[]): Uint8Array {
  const tables = sheets.map((sheet, at) => {
    const spansAt = (r: number, c: number): string => {
      const { e } = sheet.merges?.map(utils.decode_range).find(({ s }) => s.r === r && s.c === c) ?? {};
      return e ? ` table:number-rows-spanned="${e.r - r + 1}" table:number-columns-spanned="${e.c - c + 1}"` : "";
    };
    const shown = (hidden: number[] = [], place: number): string =>
      hidden.includes(place) ? ' table:visibility="collapse"' : "";
    const columns = (sheet.rows[0] ?? []).map((_, c) => `<table:table-column${shown(sheet.hiddenColumns, c)}/>`);
    const rows = cellsOf(sheet).map(
      (row, r) =>
        `<table:table-row${shown(sheet.hiddenRows, r)}>${row.map((cell, c) => odsCell(cell, spansAt(r, c))).join("")}</table:table-row>`,
    );
    return `<table:table table:name="${nameOf(sheet, at)}"${sheet.hidden ? ' table:style-name="hidden"' : ""}>${columns.join("")}${rows.join("")}</table:table>`;
  });
  return odsOf(tables.join(""));
}
