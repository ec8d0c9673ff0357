import { findAddresses } from "../../verify/links.ts";
import { splitStatements } from "../../verify/statements.ts";
import type { Statement } from "../../verify/types.ts";

/** A statement of the text, with the pages that it cites by link, footnote or number. */
export interface Subject {
  /** Without its links: they are the author's citations, and are checked by reading them. */
  statement: Statement;
  pages: string[];
}

const REFERENCES =
  /^(?:references|sources|citations|bibliography|works cited|notes|参考(?:文献|資料|リンク)?|引用(?:文献|元)?|出典|脚注)[:：]?$/i;
const BRACKETED_ENTRY = /^[ \t]{0,8}(?:[-*] )?\\?[[【](\d{1,3})\\?[\]】](?!\().*/gm;
const NUMBERED_ENTRY = /^[ \t]{0,8}(\d{1,3})\\?[.)].*/gm;
const NUMBERED_MARK = /[[【](\d{1,3}(?:[,、] ?\d{1,3}){0,20})[\]】]/g;
const IMAGE = /\.(?:png|jpe?g|gif|svg|webp)$/i;

const isPage = (address: string): boolean => /^https?:\/\//i.test(address) && !IMAGE.test(address);

/** From a heading such as "References" to the next heading. */
function referenceList(text: string, statements: readonly Statement[]): [number, number] {
  const opening = statements.findLast((statement) => REFERENCES.test(statement.text));
  if (!opening) return [0, 0];
  const next = statements.find(({ form, span }) => form === "heading" && span[0] > opening.span[0]);
  return [opening.span[0], next?.span[0] ?? text.length];
}

/** The statements worth checking. Code, and the text's own list of references, are not. */
export function subjectsOf(text: string): Subject[] {
  const statements = splitStatements(text);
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

  return statements
    .filter((statement) => statement.form !== "code" && statement.form !== "definition" && !isReference(statement))
    .map((statement) => {
      const numbers = [...statement.text.matchAll(NUMBERED_MARK)].flatMap(([, list = ""]) => list.split(/\D+/));
      const cited = [...statement.cites, ...numbers].flatMap((name) => addresses.get(name) ?? []);
      const pages = [...statement.links, ...cited].filter(isPage).map((address) => address.replace(/#.*/, ""));
      return { statement: { ...statement, links: [] }, pages: [...new Set(pages)] };
    });
}
