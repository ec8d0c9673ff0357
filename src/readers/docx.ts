import mammoth from "mammoth";
import type { Grid } from "../tables/grid.ts";
import type { Content } from "./content.ts";
import { damaged, type SourceFile } from "./file.ts";
import { readBlocks } from "./html/blocks.ts";
import { parseDocument, select } from "./html/dom.ts";
import { findLinks } from "./html/metadata.ts";
import { findGrids } from "./html/tables.ts";

import { checkUnpackedSize } from "./zip.ts";

const OPTIONS = {
  styleMap: ["p[style-name='Title'] => h1:fresh"],
  convertImage: mammoth.images.imgElement(async () => ({ src: "" })),
};

async function toPage(file: SourceFile): Promise<Document> {
  checkUnpackedSize(file);
  const { value } = await mammoth.convertToHtml({ buffer: Buffer.from(file.bytes) }, OPTIONS).catch((cause) => {
    throw damaged(file, "DOCX", cause);
  });
  const page = parseDocument(`<html><body>${value}</body></html>`);
  for (const mark of select(page, 'a[href*="note-"][href^="#"]')) mark.remove();
  return page;
}

export async function readDocx(file: SourceFile): Promise<Content> {
  const page = await toPage(file);
  return { blocks: readBlocks(page), links: findLinks(page, file.uri) };
}

export async function readDocxGrids(file: SourceFile): Promise<Grid[]> {
  return findGrids(await toPage(file));
}
