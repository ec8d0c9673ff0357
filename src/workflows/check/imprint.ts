// What a text says of itself, which no source could confirm: its date, its pages, its contents, its record of checks.
import { labelsFor } from "../../report/content/labels.ts";
import { anyOf } from "../../text/pattern.ts";
import type { Statement } from "../../verify/types.ts";

/** An exported report may be edited and checked again, in either language. */
const REPORTS = ["en", "ja"].map(labelsFor);
const RECORD_TITLES = REPORTS.map(({ appendix }) => appendix);
const RECORD_SECTIONS = REPORTS.flatMap(({ sections }) => Object.values(sections));
const KINDS = anyOf(REPORTS.flatMap(({ workflows }) => Object.values(workflows)));
const STANDINGS = anyOf(REPORTS.flatMap(({ standings }) => Object.values(standings)));

const LINES = [
  `(?:(?:prepared|(?:last )?updated)(?: on|:)?|date:|(?:作成|更新|最終更新)日[:： ]|${KINDS} ·) ?[\\w\\s,./年月日-]{4,24}`,
  "page \\d{1,4}(?: of \\d{1,4})?",
  anyOf(REPORTS.map(({ contents }) => contents)),
  `${anyOf(REPORTS.map(({ tally }) => tally))}:(?:${STANDINGS}|[\\d\\s·(◇)])+`,
];
const IMPRINT = new RegExp(`^(?:${LINES.join("|")})$`, "i");

export function withoutImprint(statements: readonly Statement[]): Statement[] {
  const headings = new Set(statements.flatMap(({ form, text }) => (form === "heading" ? text : [])));
  let isInRecord = false;
  return statements.filter(({ form, text }) => {
    if (form === "heading") isInRecord = RECORD_TITLES.includes(text) || (isInRecord && RECORD_SECTIONS.includes(text));
    // An entry of the contents is checked where it stands as a heading.
    const isEntry = form === "sentence" && headings.has(text);
    return !isInRecord && !isEntry && !IMPRINT.test(text);
  });
}
