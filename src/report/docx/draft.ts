import type { ILevelsOptions, Paragraph } from "docx";
import type { ContentsEntry } from "../content/contents.ts";
import type { Manuscript } from "../content/manuscript.ts";
import type { ReportInput } from "../input.ts";
import { listLevels } from "./styles.ts";

/** A document as it is being written, with the parts that Word keeps outside the body. */
export interface DocxDraft extends Manuscript {
  contents: ContentsEntry[];
  files: ReportInput["files"];
  footnotes: Record<number, { children: Paragraph[] }>;
  /** Word's number for each of the text's notes that has been cited so far. */
  noteNumbers: Map<string, number>;
  lists: { reference: string; levels: ILevelsOptions[] }[];
}

/** Defines a list, numbered from `start` or else bulleted, and gives its name. */
export function newList(draft: DocxDraft, start: number | undefined): string {
  const reference = `list-${draft.lists.length}`;
  draft.lists.push({ reference, levels: listLevels(start) });
  return reference;
}

/** Sources hold control characters that XML cannot, and Word refuses a whole file for one of them. */
export function xmlSafe(text: string): string {
  return text.replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, "");
}
