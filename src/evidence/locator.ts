import type { Passage } from "../core/passage.ts";
import { segmentsOf } from "./segments.ts";

const LINE = /^L(\d+)$/;
const SHEET_RANGE = /^(.+![A-Z]+)(\d+):([A-Z]+)(\d+)$/;

/** Where a quote stands, more exactly than its passage does: on its own line, or in its own row of a sheet. */
export function locatorOf(quote: string, passage: Passage): string | undefined {
  const { text, locator = "" } = passage;
  const at = text.indexOf(quote);
  const segment = at < 0 ? undefined : segmentsOf(passage).find(({ end }) => at < end);
  if (!segment) return passage.locator;

  const rows = segment.kind === "row" ? segment.table.rows : [];
  // A passage of a table repeats its header, and is located by its first row.
  const below = segment.kind === "row" ? rows.indexOf(segment) : text.slice(0, at).split("\n").length - 1;
  const isCaption = segment.kind === "sentence" && passage.table !== undefined;
  const line = LINE.exec(locator)?.[1];
  if (line && !isCaption) return `L${Number(line) + below}`;

  const [, start, first, lastColumn, last] = SHEET_RANGE.exec(locator) ?? [];
  // Where empty rows were left out, counting would name the wrong one.
  if (Number(last) - Number(first) + 1 !== rows.length) return passage.locator;
  return `${start}${Number(first) + below}:${lastColumn}${Number(first) + below}`;
}
