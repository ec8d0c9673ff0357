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

/** A Word 97 file of up to 30 runs, each with the code of a character property that is turned on. */
export function doc(runs: [text: string, property?: number][]): Uint8Array {
  const text = runs.map(([words]) => words).join("");
  const [header, page, start] = [Buffer.alloc(1024), Buffer.alloc(512), 1536];
  let end = start;
  page.writeUInt32LE(start, 0);
  runs.forEach(([words, property], at) => {
    end += 2 * words.length;
    page.writeUInt32LE(end, 4 * (at + 1));
    if (!property) return;
    page[4 * (runs.length + 1) + at] = 100 + 2 * at;
    page.set([3, property & 0xff, property >> 8, 1], 200 + 4 * at);
  });
  page[511] = runs.length;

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
  numbers(4, 0, 12).copy(header, 0xfa);
  numbers(4, 12, pieces.length).copy(header, 0x1a2);

  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, "WordDocument", Buffer.concat([header, page, Buffer.from(text, "utf16le")]));
  CFB.utils.cfb_add(container, "1Table", Buffer.concat([numbers(4, start, end, 2), pieces]));
  return CFB.write(container, { type: "buffer" });
}
