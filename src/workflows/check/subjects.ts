import * as english from "../../text/english/discourse.ts";
import * as japanese from "../../text/japanese/discourse.ts";
import { anyOf } from "../../text/pattern.ts";
import { findAddresses } from "../../verify/links.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Statement } from "../../verify/types.ts";
import { withoutImprint } from "./imprint.ts";

/** A statement of the text, with the pages that it cites by link, footnote or number. */
export interface CitingStatement {
  /** Its links are those to pages. Images and anchors are the author's own business. */
  statement: Statement;
  pages: string[];
  /** When it cites none: those cited next in its paragraph, or under its table, which may be meant for it too. */
  pagesNearby: string[];
}

const REFERENCES = new RegExp(
  `^${anyOf(english.REFERENCES, english.MAYBE_REFERENCES, japanese.REFERENCES, japanese.MAYBE_REFERENCES)}[:：]?$`,
  "i",
);
const BRACKETED_ENTRY = /^[ \t]{0,8}(?:[-*] )?\\?[[【](\d{1,3})\\?[\]】](?!\().*/gm;
const NUMBERED_ENTRY = /^[ \t]{0,8}(\d{1,3})\\?[.)].*/gm;
const NUMBERED_MARK = /[[【](\d{1,3}(?:[,、] ?\d{1,3}){0,20})[\]】]/g;
const IMAGE = /\.(?:png|jpe?g|gif|svg|webp)$/i;
const SOURCE_LINE = /^[(（※]?(?:sources? ?:|(?:出典|出所|資料)[:：)）])|^see \S+(?: for [a-z ]{1,30})?\.$/i;

const isPage = (address: string): boolean => /^https?:\/\//i.test(address) && !IMAGE.test(address);

/** From a heading such as "References" to the next heading. */
function referenceList(text: string, statements: readonly Statement[]): [number, number] {
  const opening = statements.findLast((statement) => REFERENCES.test(statement.text));
  if (!opening) return [0, 0];
  const next = statements.find(({ form, span }) => form === "heading" && span[0] > opening.span[0]);
  return [opening.span[0], next?.span[0] ?? text.length];
}

/** Markdown takes an indented paragraph of plain text for code. Other spaces keep the offsets, and make it prose. */
function proseIn({ span: [start, end], text: code }: Statement, text: string): Statement[] {
  const block = text.slice(start, end);
  if (/^\s*(?:```|~~~)/.test(block) || !/[.。]["”」]?$/.test(code)) return [];
  return splitStatements(block.replace(/^[ \t]+/gm, (indent) => "\u00a0".repeat(indent.length))).map((statement) => ({
    ...statement,
    span: [start + statement.span[0], start + statement.span[1]],
  }));
}

function withPagesNearby(subjects: readonly CitingStatement[], text: string): CitingStatement[] {
  let next: CitingStatement | undefined;
  return subjects
    .toReversed()
    .map((subject) => {
      const gap = text.slice(subject.statement.span[1], next?.statement.span[0]);
      const isNear = next && (!/\n\s*\n/.test(gap) || SOURCE_LINE.test(next.statement.text));
      const pagesNearby = next && isNear && subject.pages.length === 0 ? [...next.pages, ...next.pagesNearby] : [];
      next = { ...subject, pagesNearby };
      return next;
    })
    .toReversed();
}

/** A text's statements, without its code, its list of references and what it says of itself. */
export function subjectsOf(text: string, all: readonly Statement[]): CitingStatement[] {
  const statements = all.flatMap((one) => (one.form === "code" ? proseIn(one, text) : one));
  const [from, to] = referenceList(text, statements);
  const bracketed = [...text.matchAll(BRACKETED_ENTRY)].filter(([entry]) => findAddresses(entry).length > 0);
  const entries = [...bracketed, ...text.slice(from, to).matchAll(NUMBERED_ENTRY)];
  const addresses = new Map([
    ...entries.map(([entry, number = ""]) => [number, findAddresses(entry)] as const),
    ...statements.flatMap(({ defines, links }) => (defines ? [[defines, links] as const] : [])),
  ]);
  const isReference = ({ span: [start] }: Statement): boolean =>
    (start >= from && start < to) ||
    bracketed.some(({ 0: entry, index }) => start >= index && start < index + entry.length);

  const subjects = withoutImprint(statements)
    .filter((statement) => statement.form !== "definition" && !isReference(statement))
    .map((statement): CitingStatement => {
      const numbers = [...statement.text.matchAll(NUMBERED_MARK)].flatMap(([, list = ""]) => list.split(/\D+/));
      const cited = [...statement.cites, ...numbers].flatMap((name) => addresses.get(name) ?? []);
      const pages = [...statement.links, ...cited].filter(isPage).map((address) => address.replace(/#.*/, ""));
      return {
        statement: { ...statement, links: statement.links.filter(isPage) },
        pages: [...new Set(pages)],
        pagesNearby: [],
      };
    });
  return withPagesNearby(subjects, text).filter(({ statement }) => !SOURCE_LINE.test(statement.text));
}
