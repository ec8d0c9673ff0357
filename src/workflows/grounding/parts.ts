import { inLanguage } from "../../core/language.ts";
import type { ClaimFigure } from "../../core/result.ts";
import { TRANSLATED } from "../../core/standing.ts";
import { pointsBack, withoutConnective } from "../../text/discourse.ts";
import { boundQuotes, conclusionOf, weigh } from "../../verify/ruling.ts";
import { citedLabels, stripCitations, withCitations } from "../../verify/statements/citations.ts";
import { isAssertion, isProse } from "../../verify/statements/kind.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Check, Ruling, Statement } from "../../verify/types.ts";
import { CELL_BORDER, type ClaimPart, isClaim, markdownOf, type TextPart } from "./assemble.ts";
import { refersToRemoved } from "./messages.ts";
import { layOut } from "./prune.ts";
import { type Checked, restsOnGuess } from "./rules.ts";

const RUN_IN_LABEL = /^\*\*[^*]{1,30}\*\*$/;

function mustGo({ statement, ruling }: Checked, strict: boolean): boolean {
  return (
    ruling.status === "unsupported" ||
    (strict && isProse(statement) && ruling.kind === "fact" && ruling.status === "unchecked")
  );
}

/** Those that failed, and any remark on one of them, which would now point at another sentence or at nothing. */
function statementsToRemove(draft: string, claims: readonly Checked[], strict: boolean): Set<Statement> {
  const removed = new Set<Statement>();
  for (const [index, claim] of claims.entries()) {
    const { statement, ruling } = claim;
    const before = claims[index - 1]?.statement;
    const follows = before && removed.has(before) && /^ *\n? *$/.test(draft.slice(before.span[1], statement.span[0]));
    const isOrphan = follows && ruling.status === "unchecked" && pointsBack(statement.text);
    if (isOrphan || mustGo(claim, strict)) removed.add(statement);
  }
  return removed;
}

function orphaned(claim: Checked, lang: string): Checked {
  const meaning: Check = { outcome: "open", problems: [refersToRemoved.notice(lang, {})] };
  return { ...claim, ruling: { ...weigh({ ...claim.ruling, meaning }), problems: meaning.problems } };
}

/**
 * A heading, header, caption or run-in label is a claim only if it gives an amount, or a date that no sentence's
 * evidence has: a run's folder keeps only the evidence that some claim lists.
 */
function isWorthListing({ statement, ruling }: Checked, markdown: string, cited: ReadonlySet<string>): boolean {
  if (ruling.kind === "opinion" && RUN_IN_LABEL.test(markdown) && restsOnGuess(statement)) return false;
  return isProse(statement) || isAssertion(statement) || boundQuotes(ruling).some(({ label }) => !cited.has(label));
}

/** Marks each translated quotation, after its closing mark. */
function withTranslationMarks(markdown: string, { quotations }: Ruling, lang: string): string {
  return quotations.translations.reduce((marked, { text }) => {
    const at = marked.indexOf(text);
    const end = at < 0 ? marked.replace(/ *\|$/, "").length : at + text.length + 1;
    return marked.slice(0, end) + inLanguage(lang, TRANSLATED) + marked.slice(end);
  }, markdown);
}

function toPart({ statement, ruling }: Checked, markdown: string | null): ClaimPart {
  // The nearest words are a help in judging, but an uncited sentence must not gain a footnote from them.
  const guessed = ruling.status === "unchecked" && restsOnGuess(statement);
  return {
    ...conclusionOf(ruling),
    quotes: guessed ? [] : ruling.quotes,
    markdown,
    text: statement.text,
    form: statement.form,
  };
}

/** A sentence that no longer has the one before it to lean on. */
function detached(part: ClaimPart): ClaimPart {
  const text = withoutConnective(part.text);
  const lost = part.text.length - text.length;
  const figures = part.figures?.map((one): ClaimFigure => ({ ...one, span: [one.span[0] - lost, one.span[1] - lost] }));
  return { ...part, text, figures, markdown: part.markdown && withoutConnective(part.markdown) };
}

/** Cuts a checked draft into parts, leaving out what failed and whatever would dangle without it. */
export function toParts(draft: string, claims: readonly Checked[], strict: boolean, lang = "en"): TextPart[] {
  const statements = claims.map((claim) => claim.statement);
  const removed = statementsToRemove(draft, claims, strict);
  const shown = claims.filter(({ statement }) => isProse(statement) && !restsOnGuess(statement));
  const cited = new Set(shown.flatMap(({ ruling }) => ruling.quotes.map(({ label }) => label)));
  return layOut(draft, statements, removed).flatMap((piece): TextPart | [] => {
    if (typeof piece === "string") return piece;
    const claim = claims[piece.index] as Checked;
    const { statement } = claim;
    if (piece.goes) {
      if (mustGo(claim, strict)) return toPart(claim, null);
      return isProse(statement) ? toPart(orphaned(claim, lang), null) : [];
    }
    const written = draft.slice(...statement.span);
    const markdown = stripCitations(written).trim();
    if (!isWorthListing(claim, markdown, cited)) return markdown;
    const part = toPart(claim, withTranslationMarks(markdown, claim.ruling, lang));
    if (part.form === "row") part.citedInCells = written.split(CELL_BORDER).map(citedLabels);
    return piece.followsRemoval ? detached(part) : part;
  });
}

/** Grounded parts without some of their claims, such as repeats, and without the headings and lists that those leave empty. */
export function omit(parts: readonly TextPart[], goes: (claim: ClaimPart) => boolean): TextPart[] {
  let draft = "";
  const claimAt = new Map<number, ClaimPart>();
  for (const part of parts) {
    if (isClaim(part) && part.markdown !== null) claimAt.set(draft.length, part);
    draft += markdownOf(part);
  }
  const statements = splitStatements(draft);
  const claims = statements.map(({ span }) => claimAt.get(span[0]));
  const removed = new Set(statements.filter((_, index) => claims[index] && goes(claims[index])));
  if (removed.size === 0) return [...parts];

  const kept = layOut(draft, statements, removed).flatMap((piece): TextPart | [] => {
    if (typeof piece === "string") return piece;
    if (piece.goes) return [];
    const claim = claims[piece.index];
    if (!claim) return draft.slice(...(statements[piece.index] as Statement).span);
    return piece.followsRemoval ? detached(claim) : claim;
  });
  return [...kept, ...parts.filter((part) => isClaim(part) && part.markdown === null)];
}

/** Grounded parts as a draft again, in which each claim cites its evidence by label. */
export function draftOf(parts: readonly TextPart[]): string {
  return parts
    .map((part) =>
      isClaim(part) && part.markdown
        ? withCitations(
            part.markdown,
            part.quotes.map(({ label }) => label),
          )
        : markdownOf(part),
    )
    .join("");
}
