import { Document, Footer, HeadingLevel, InternalHyperlink, Packer, PageNumber, Paragraph, TextRun } from "docx";
import { SIGNS, tally } from "../core/standing.ts";
import { parseMarkdownInTurns } from "../text/markdown.ts";
import { appendixOf, colophonOf, statusNote } from "./content/appendix.ts";
import { contentsOf } from "./content/contents.ts";
import { readManuscript } from "./content/manuscript.ts";
import { blocksOf } from "./docx/blocks.ts";
import { type DocxDraft, newList, xmlSafe } from "./docx/draft.ts";
import { inline, words } from "./docx/inline.ts";
import { A4, INDENT, MARGIN, stylesFor } from "./docx/styles.ts";
import type { ReportInput } from "./input.ts";

const line = (style: string, text: string): Paragraph => new Paragraph({ style, children: [words(text)] });

function masthead(draft: DocxDraft): Paragraph[] {
  const { labels, heading, request } = draft;
  const counts = tally(draft.result.claims).map(
    ({ standing, claims }) =>
      `${labels.standings[standing]}${standing === "opinion" ? ` (${SIGNS.opinion})` : ""} ${claims.length}`,
  );
  const status = statusNote(draft);
  const statusLines = status && [
    words(status.name, { bold: true }),
    ...status.lines.map((text) => words(text, { break: 1 })),
  ];
  return [
    line("Detail", draft.dateline.join(" · ")),
    new Paragraph({ heading: HeadingLevel.TITLE, children: heading ? inline(draft, heading) : [words(draft.title)] }),
    ...(request ? [line("Subtitle", request)] : []),
    ...(counts.length > 0 ? [line("Tally", `${labels.tally}:  ${counts.join("  ·  ")}`)] : []),
    ...(statusLines ? [new Paragraph({ style: "Status", children: statusLines })] : []),
  ];
}

function contents({ contents, labels }: DocxDraft): Paragraph[] {
  const entries = contents.map(
    ({ title, anchor }) =>
      new Paragraph({ style: "Contents", children: [new InternalHyperlink({ anchor, children: [words(title)] })] }),
  );
  return entries.length > 0 ? [line("ContentsHeading", labels.contents), ...entries] : [];
}

function appendix(draft: DocxDraft): Paragraph[] {
  const sections = appendixOf(draft).flatMap(({ name, entries }) => {
    const numbering = { reference: newList(draft, name === "plan" ? 1 : undefined), level: 0 };
    return [
      line("Heading2", draft.labels.sections[name]),
      ...entries.flatMap(({ text, details }) => [
        new Paragraph({
          numbering,
          keepNext: details.length > 0,
          children: [words(text, { strike: name === "removed" })],
        }),
        ...details.map(
          (detail) => new Paragraph({ style: "Detail", indent: { left: INDENT }, children: [words(detail)] }),
        ),
      ]),
    ];
  });
  return sections.length > 0 ? [line("Heading1", draft.labels.appendix), ...sections] : [];
}

/** The report as a Word document on A4, built from Word's own styles, lists and footnotes so that it can be edited. */
export async function renderDocx({ result, files }: ReportInput): Promise<Uint8Array> {
  const manuscript = readManuscript(result, await parseMarkdownInTurns(result.text));
  const draft: DocxDraft = {
    ...manuscript,
    contents: contentsOf(manuscript),
    files,
    footnotes: {},
    noteNumbers: new Map(),
    lists: [],
  };
  const children = [...masthead(draft), ...contents(draft), ...blocksOf(draft, draft.blocks), ...appendix(draft)];
  const pageNumber = new TextRun({ children: [PageNumber.CURRENT, " / ", PageNumber.TOTAL_PAGES] });
  const footer = [line("Footer", colophonOf(draft)), new Paragraph({ style: "Footer", children: [pageNumber] })];
  return Packer.toBuffer(
    new Document({
      title: xmlSafe(draft.title),
      creator: "Uratori",
      lastModifiedBy: "Uratori",
      styles: stylesFor(result.lang, draft.labels.lang === "ja"),
      numbering: { config: draft.lists },
      footnotes: draft.footnotes,
      sections: [
        {
          properties: { page: { size: A4, margin: { top: MARGIN, bottom: MARGIN, left: MARGIN, right: MARGIN } } },
          footers: { default: new Footer({ children: footer }) },
          children,
        },
      ],
    }),
  );
}
