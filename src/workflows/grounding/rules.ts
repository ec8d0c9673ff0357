import { inLanguage } from "../../core/language.ts";
import { namesIn } from "../../search/relevance/names.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { weigh } from "../../verify/ruling.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Grounds, Ruling, Statement } from "../../verify/types.ts";
import { hasFigure } from "../../verify/values/scan.ts";
import { verifyStatement } from "../../verify/verify.ts";

export interface Checked {
  statement: Statement;
  ruling: Ruling;
  /** The labels of the evidence that it was checked against, which the judge and the repair are shown. */
  against: string[];
}

const RANK = { unsupported: 0, unchecked: 1, supported: 2 };

export function checkAgainst(statement: Statement, grounds: Grounds, labels: readonly string[]): Checked {
  const evidence = grounds.evidence.filter((item) => labels.includes(item.label));
  const ruling = verifyStatement(statement, { ...grounds, evidence });
  return { statement, ruling, against: evidence.map((item) => item.label) };
}

/** Checks a statement against what it cites. Where other evidence fits it better, that becomes its citation. */
export function checkByRules(statement: Statement, grounds: Grounds): Checked {
  const asCited = checkAgainst(statement, grounds, statement.cites);
  if (asCited.ruling.status === "supported") return asCited;

  const nearest = verifyStatement(statement, grounds).quotes.map((quote) => quote.label);
  const recited = checkAgainst(statement, grounds, nearest);
  // That a figure also stands elsewhere does not undo a source that gives it to something else.
  const isRefuted = asCited.ruling.problems.some(({ code }) => code === "figure_misplaced");
  if (RANK[recited.ruling.status] > RANK[isRefuted ? "unchecked" : asCited.ruling.status]) return recited;
  if (asCited.against.length > 0) {
    // Its repair may need evidence that it should have cited.
    const more = asCited.ruling.status === "unsupported" ? recited.against : [];
    return { ...asCited, against: [...new Set([...asCited.against, ...more])] };
  }

  const unknown = statement.cites.join(", ");
  if (!unknown) return recited;
  const message = inLanguage(grounds.lang, {
    en: `it cites ${unknown}, which does not exist`,
    ja: `存在しない根拠 ${unknown} を引用しています`,
  });
  const problems = [{ code: "unknown_citation", message }, ...recited.ruling.links.problems];
  return { ...recited, ruling: weigh({ ...recited.ruling, links: { outcome: "refuted", problems } }) };
}

/** With no citation and no figure to go by, the evidence that the rules find is only that with the nearest words. */
export function restsOnGuess({ cites, text }: Statement): boolean {
  return cites.length === 0 && !hasFigure(text);
}

/** The names in a text that stand neither in the evidence nor in the user's input. */
export function unknownNames(text: string, { evidence, input }: Grounds): string[] {
  const read = evidence.flatMap((item) => [item.source.title, item.heading, item.text]);
  const known = [input, ...read].join("\n").toLowerCase();
  return namesIn(text).filter((name) => !known.includes(name.toLowerCase()));
}

/** Whether a line that the run itself adds, such as a subtopic's title, is free of sourceless figures and links. */
export function inventsNothing(statements: readonly Statement[], grounds: Grounds): boolean {
  return statements.every((statement) => verifyStatement(statement, grounds).status !== "unsupported");
}

/** The list items that may be printed: each once, and none with a sourceless figure or link. */
export function printable(items: readonly string[], grounds: Grounds): string[] {
  return [...new Set(items)].filter((item) => inventsNothing(splitStatements(`- ${escapeMarkdown(item)}`), grounds));
}
