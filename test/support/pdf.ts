/** Text at x, y (from the top) on an A4 page, with its size and any operators to run before it. A string is operators alone. */
export type Placed = [x: number, y: number, text: string, size?: number, operators?: string] | string;

const JAPANESE_FONT = `<< /Type /Font /Subtype /Type0 /BaseFont /HeiseiMin-W3 /Encoding /UniJIS-UCS2-H /DescendantFonts [
  << /Type /Font /Subtype /CIDFontType0 /BaseFont /HeiseiMin-W3 /DW 1000
     /CIDSystemInfo << /Registry (Adobe) /Ordering (Japan1) /Supplement 2 >>
     /FontDescriptor << /Type /FontDescriptor /FontName /HeiseiMin-W3 /Flags 6 >> >> ] >>`;

function stream(content: string): string {
  return `<< /Length ${content.length} >>\nstream\n${content}\nendstream`;
}

function draw(placed: Placed): string {
  if (typeof placed === "string") return placed;
  const [x, y, text, size = 10, operators = ""] = placed;
  const isLatin = /^[ -~]*$/.test(text);
  const bytes = isLatin ? Buffer.from(text) : Buffer.from(text, "utf16le").swap16();
  return `q ${operators} BT /${isLatin ? "Latin" : "Japanese"} ${size} Tf ${x} ${842 - y} Td <${bytes.toString("hex")}> Tj ET Q`;
}

/** A small real PDF, with layers named On and Off. `tilde` is the UTF-16 code, in hex, that its Latin font gives for "~". */
export function pdf(pages: Placed[][], { encrypted = false, tilde = "007E", annotations = "" } = {}): Uint8Array {
  const [on, off] = [6, 7].map((first) => `${first + 2 * pages.length} 0 R`);
  const layers = `${on} ${off}`;
  const objects = [
    `<< /Type /Catalog /Pages 2 0 R /OCProperties << /OCGs [${layers}] /D << /OFF [${off}] >> >> >>`,
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${6 + 2 * at} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding /ToUnicode 5 0 R >>",
    JAPANESE_FONT,
    stream(`1 begincodespacerange <00> <FF> endcodespacerange 1 beginbfchar <7E> <${tilde}> endbfchar endcmap`),
    ...pages.flatMap((page, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${7 + 2 * at} 0 R
          /Resources << /Font << /Latin 3 0 R /Japanese 4 0 R >> /Properties << /On ${on} /Off ${off} >> >>
          /Annots [${annotations}] >>`,
      stream(page.map(draw).join("\n")),
    ]),
    "<< /Type /OCG /Name (On) >>",
    "<< /Type /OCG /Name (Off) >>",
  ];
  let body = "%PDF-1.4\n";
  const offsets = objects.map((object, at) => {
    const offset = body.length;
    body += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const key = "ab".repeat(32);
  const lock = encrypted
    ? `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <${key}> /U <${key}> >> /ID [<01> <01>]`
    : "";
  const table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n${offsets.join("")}`;
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${lock} >>\nstartxref\n${body.length}\n%%EOF`;
  return Buffer.from(body + table + trailer);
}
