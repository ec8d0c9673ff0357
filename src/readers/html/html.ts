import type { Grid } from "../../tables/grid.ts";
import type { Content } from "../content.ts";
import type { SourceFile } from "../file.ts";
import { readBlocks } from "./blocks.ts";
import { parsePage } from "./dom.ts";
import { findMain, removeFurniture } from "./main-content.ts";
import { findLinks, findPublicationDate, findTitle } from "./metadata.ts";
import { findGrids } from "./tables.ts";

export function readHtml(file: SourceFile): Content {
  const page = parsePage(file);
  const title = findTitle(page);
  const publishedAt = findPublicationDate(page);
  const allLinks = findLinks(page, file.uri);
  removeFurniture(page);
  // The text's own links come first; a menu or a list of references may still lead to the data.
  const links = [...findLinks(page, file.uri), ...allLinks];
  return { title, publishedAt, links, blocks: readBlocks(page, findMain(page)) };
}

export function readHtmlGrids(file: SourceFile, encoding?: string): Grid[] {
  const page = parsePage(file, encoding);
  removeFurniture(page);
  return findGrids(page);
}
