import {
  BookmarkEnd,
  BookmarkStart,
  ExternalHyperlink,
  FootnoteReferenceRun,
  ImageRun,
  InternalHyperlink,
  type IRunOptions,
  Paragraph,
  type ParagraphChild,
  TextRun,
  UnderlineType,
} from "docx";
import type { Heading, Paragraph as MarkdownParagraph, TableCell } from "mdast";
import type { Claim } from "../../core/result.ts";
import { SIGNS, type Standing, standingOf } from "../../core/standing.ts";
import { fileNameOf, safeUrl } from "../content/links.ts";
import { descendants } from "../content/manuscript.ts";
import { type InlineRun, isDoubted, stretchesOf } from "../content/runs.ts";
import { type DocxDraft, xmlSafe } from "./draft.ts";
import { COLOURS, TEXT_WIDTH } from "./styles.ts";

type Line = MarkdownParagraph | Heading | TableCell;

const UNDERLINES: Partial<Record<Standing, IRunOptions["underline"]>> = {
  unchecked: { type: UnderlineType.DASH, color: COLOURS.quiet },
  unsupported: { type: UnderlineType.WAVE, color: COLOURS.wrong },
};
const LARGEST_PICTURE = { width: TEXT_WIDTH / 15, height: 480 };

export function words(text: string, options: IRunOptions = {}): TextRun {
  return new TextRun({ ...options, text: xmlSafe(text) });
}

const raised = (text: string): TextRun => words(text, { style: "FootnoteReference" });

/** Names the standing of a claim that is not plainly supported, unless the text already does. */
export function verdictOf(draft: DocxDraft, claim: Claim | undefined): TextRun[] {
  if (!claim?.span) return [];
  const standing = standingOf(claim);
  const name = draft.labels.standings[standing];

  if (standing === "supported" || (standing === "unchecked" && isDoubted(draft, claim.span))) return [];
  // A good report has many opinions, and the word after each would bury them. The line under the title explains the sign.
  if (standing === "opinion") return [words(`\u00a0${SIGNS.opinion}`, { style: "Verdict" })];
  return [
    words(`\u00a0[${name}]`, { style: "Verdict", color: standing === "unsupported" ? COLOURS.wrong : undefined }),
  ];
}

/** The chart at an address, fitted to the page. Word shows PNG everywhere, so that stands in for an SVG. */
function pictureOf(draft: DocxDraft, address: string, alt: string): ImageRun | undefined {
  const bytes = draft.files.get(fileNameOf(address).replace(/\.svg$/, ".png"));
  const data = bytes && Buffer.from(bytes);
  if (!data || data.length < 24 || data.toString("latin1", 1, 4) !== "PNG") return undefined;
  const [width, height] = [data.readUInt32BE(16), data.readUInt32BE(20)];
  const scale = Math.min(1, LARGEST_PICTURE.width / width, LARGEST_PICTURE.height / height);
  const description = xmlSafe(alt);
  return new ImageRun({
    type: "png",
    data,
    transformation: { width: width * scale, height: height * scale },
    altText: { name: description, title: description, description },
  });
}

/** A note's lines as plain runs: a footnote can hold neither another note nor, here, a live link. */
function footnoteLines(draft: DocxDraft, identifier: string): Paragraph[] {
  const note = draft.notes.get(identifier);
  const lines = note
    ? [...descendants(note)].filter((node) => node.type === "paragraph" || node.type === "tableCell")
    : [];
  const paragraphs = lines.map((line) => {
    const runs = stretchesOf(draft, line)
      .flatMap((stretch) => stretch.runs)
      .filter((run) => run.type === "text");
    const text = runs.map((run) => run.text).join("");
    const addresses = new Set(
      runs.map(({ style }) => style.address ?? "").filter((url) => /^https?:/.test(url) && !text.includes(url)),
    );
    return new Paragraph({ style: "FootnoteText", children: [words(` ${[text, ...addresses].join(" ")}`)] });
  });
  return paragraphs.length > 0 ? paragraphs : [new Paragraph({ style: "FootnoteText" })];
}

/** A footnote the first time that a note is cited, and a link to that one from then on. */
function noteMark(draft: DocxDraft, identifier: string): ParagraphChild[] {
  const known = draft.noteNumbers.get(identifier);
  if (known) {
    return [
      new InternalHyperlink({
        anchor: `note${known}`,
        children: [raised(String(known))],
      }),
    ];
  }
  const number = draft.noteNumbers.size + 1;
  draft.noteNumbers.set(identifier, number);
  draft.footnotes[number] = { children: footnoteLines(draft, identifier) };
  return [new BookmarkStart(`note${number}`, number), new FootnoteReferenceRun(number), new BookmarkEnd(number)];
}

function childrenOf(draft: DocxDraft, run: InlineRun, underline: IRunOptions["underline"]): ParagraphChild[] {
  if (run.type === "break") return [new TextRun({ break: 1 })];
  if (run.type === "doubt") return [words(run.text, { style: "Verdict" })];
  // Without brackets, 150 with note 2 would read as a square, and notes 1 and 2 as note 12.
  if (run.type === "note") return [raised("["), ...noteMark(draft, run.identifier), raised("]")];
  if (run.type === "image") {
    const picture = pictureOf(draft, run.address, run.alt);
    return [picture ?? words(`[${draft.labels.image}: ${run.alt}]`)];
  }
  const { strong, emphasis, code, address = "" } = run.style;
  const link = safeUrl(address);
  const style = link ? "Hyperlink" : code ? "InlineCode" : emphasis ? "Emphasis" : undefined;
  const text = words(run.text, { bold: strong, strike: run.style.delete, underline, style });
  return [link ? new ExternalHyperlink({ link, children: [text] }) : text];
}

export function inline(draft: DocxDraft, line: Line): ParagraphChild[] {
  return stretchesOf(draft, line).flatMap(({ claim, runs }) => [
    ...runs.flatMap((run) => childrenOf(draft, run, claim && UNDERLINES[standingOf(claim)])),
    ...(line.type === "tableCell" ? [] : verdictOf(draft, claim)),
  ]);
}
