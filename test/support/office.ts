// Small real Office files, from the XML of their bodies.
import { CFB } from "@e965/xlsx";
import { strToU8, zipSync } from "fflate";

type Parts = Record<string, string>;

function zip(parts: Parts): Uint8Array {
  const entries = Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)]);
  return zipSync(Object.fromEntries(entries), { level: 1 });
}

export function relations(targets: Parts): string {
  const entries = Object.entries(targets).map(
    ([id, target]) =>
      `<Relationship Id="${id}" Target="${target}"${target.includes("://") ? ' TargetMode="External"' : ""}/>`,
  );
  return `<Relationships>${entries.join("")}</Relationships>`;
}

export function docx(body: string, others: Parts = {}): Uint8Array {
  return zip({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`, ...others });
}

export function odt(body: string, styles = "", others: Parts = {}): Uint8Array {
  const content = `<office:document-content><office:automatic-styles>${styles}</office:automatic-styles>
    <office:body><office:text>${body}</office:text></office:body></office:document-content>`;
  const mimetype = [strToU8("application/vnd.oasis.opendocument.text"), { level: 0 }] as const;
  const entries = Object.entries({ "content.xml": content, ...others }).map(([path, xml]) => [path, strToU8(xml)]);
  return zipSync({ mimetype: [...mimetype], ...Object.fromEntries(entries) });
}

/** A slide's files are numbered backwards, since only the presentation's list gives their order. */
export function pptx(slides: (string | { shapes: string; attributes: string })[], others: Parts = {}): Uint8Array {
  const paths = slides.map((_, at) => `slides/slide${slides.length - at}.xml`);
  const files = slides.map((slide, at) => {
    const { shapes, attributes } = typeof slide === "string" ? { shapes: slide, attributes: "" } : slide;
    return [`ppt/${paths[at]}`, `<p:sld ${attributes}><p:cSld><p:spTree>${shapes}</p:spTree></p:cSld></p:sld>`];
  });
  const list = slides.map((_, at) => `<p:sldId id="${256 + at}" r:id="r${at}"/>`).join("");
  return zip({
    "ppt/presentation.xml": `<p:presentation><p:sldIdLst>${list}</p:sldIdLst><p:sldSz cx="900" cy="600"/></p:presentation>`,
    "ppt/_rels/presentation.xml.rels": relations(Object.fromEntries(paths.map((path, at) => [`r${at}`, path]))),
    ...Object.fromEntries(files),
    ...others,
  });
}

function numbers(bytes: 2 | 4, ...values: number[]): Buffer {
  const buffer = Buffer.alloc(bytes * values.length);
  for (const [at, value] of values.entries()) buffer.writeUIntLE(value, at * bytes, bytes);
  return buffer;
}

/** Properties are in hex. Those of a paragraph go with the run that ends it. */
type DocRun = [text: string, character?: string, paragraph?: string];

/** A page that gives the properties of stretches of text. Those that look alike share theirs, as in Word. */
function formatPage(start: number, stretches: [end: number, properties: string][], entryLength: number): Buffer {
  const page = Buffer.alloc(512);
  const distinct = [...new Set(stretches.map(([, properties]) => properties))];
  numbers(4, start, ...stretches.map(([end]) => end)).copy(page);
  stretches.forEach(([, properties], at) => {
    const place = 160 + 12 * distinct.indexOf(properties);
    page[4 * (stretches.length + 1) + entryLength * at] = place;
    page.write(properties, 2 * place, "hex");
  });
  page[511] = stretches.length;
  return page;
}

/** A Word 97 file of up to 30 runs, in up to 18 paragraphs. */
export function doc(runs: DocRun[]): Uint8Array {
  const text = runs.map(([words]) => words).join("");
  const [header, start] = [Buffer.alloc(1024), 2048];
  const byte = (value: number): string => Buffer.of(value).toString("hex");
  let end = start;
  const [characters, paragraphs]: [[number, string][], [number, string][]] = [[], []];
  for (const [words, character = "", paragraph = ""] of runs) {
    end += 2 * words.length;
    characters.push([end, byte(character.length / 2) + character]);
    if (words.endsWith("\r") || words.endsWith("\x07"))
      paragraphs.push([end, `00${byte(1 + Math.ceil(paragraph.length / 4))}0000${paragraph}`]);
  }
  const pages = [formatPage(start, characters, 1), formatPage(start, paragraphs, 13)];

  const pieces = Buffer.concat([
    Buffer.of(2),
    numbers(4, 16, 0, text.length),
    numbers(2, 0),
    numbers(4, start),
    numbers(2, 0),
  ]);
  numbers(2, 0xa5ec, 0xc1, 0, 0x409, 0, 0x1204).copy(header, 0);
  for (const [at, count] of [
    [0x20, 14],
    [0x3e, 22],
    [0x98, 93],
  ] as const)
    header.writeUInt16LE(count, at);
  header.writeUInt32LE(text.length, 0x4c);
  numbers(4, 0, 12, 12, 12).copy(header, 0xfa);
  numbers(4, 24, pieces.length).copy(header, 0x1a2);

  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, "WordDocument", Buffer.concat([header, ...pages, Buffer.from(text, "utf16le")]));
  CFB.utils.cfb_add(container, "1Table", Buffer.concat([numbers(4, start, end, 2, start, end, 3), pieces]));
  return CFB.write(container, { type: "buffer" });
}
