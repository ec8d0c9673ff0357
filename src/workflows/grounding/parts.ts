import { inLanguage } from "../../core/language.ts";
import type { ClaimFigure } from "../../core/result.ts";
import { pointsBack, withoutConnective } from "../../text/discourse.ts";
import { conclusionOf } from "../../verify/ruling.ts";
import { citedLabels, stripCitations } from "../../verify/statements/citations.ts";
import { isProse } from "../../verify/statements/kind.ts";
import type { Statement } from "../../verify/types.ts";
import { CELL_BORDER, type ClaimPart, markdownOf, type Part } from "./assemble.ts";
import { blocksToCut, type Range, within } from "./prune.ts";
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
  const message = inLanguage(lang, {
    en: "it refers to a sentence that was removed",
    ja: "除かれた文を受けているため、あわせて除きました",
  });
  return { ...claim, ruling: { ...claim.ruling, problems: [{ code: "refers_to_removed", message }] } };
}

/** A heading, header, caption or run-in label is a claim only when it holds something that the rules had to check. */
function isWorthListing({ statement, ruling }: Checked, markdown: string): boolean {
  if (ruling.kind === "opinion" && RUN_IN_LABEL.test(markdown) && restsOnGuess(statement)) return false;
  if (isProse(statement) || ruling.status === "unsupported") return true;
  return ruling.status === "supported" && /\p{Nd}/u.test(statement.text);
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
export function toParts(draft: string, claims: readonly Checked[], strict: boolean, lang = "en"): Part[] {
  const statements = claims.map((claim) => claim.statement);
  const removed = statementsToRemove(draft, claims, strict);
  const cuts = blocksToCut(draft, statements, removed);
  const between = ([start, end]: Range): string =>
    cuts.reduceRight(
      (text, [from, to]) => text.slice(0, Math.max(0, from - start)) + text.slice(Math.max(0, to - start)),
      draft.slice(start, end),
    );

  const parts: Part[] = [];
  let reached = 0;
  let followsRemoval = false;
  for (const claim of claims) {
    const { span } = claim.statement;
    const gap = between([reached, span[0]]);
    const lastShown = parts.findLast((part) => markdownOf(part));
    const goes = removed.has(claim.statement) || cuts.some((cut) => within(span, cut));
    // A removed sentence takes the space before it along, or at a paragraph's start the one after it.
    const isAtStart = typeof lastShown !== "object" && !/\S$/.test(lastShown ?? "");
    if (!(/^ +$/.test(gap) && (goes || isAtStart))) parts.push(gap);
    reached = span[1];

    if (removed.has(claim.statement)) {
      parts.push(toPart(mustGo(claim, strict) ? claim : orphaned(claim, lang), null));
    } else if (goes) {
      if (isProse(claim.statement)) parts.push(toPart(orphaned(claim, lang), null));
    } else {
      const written = draft.slice(...span);
      const markdown = stripCitations(written).trim();
      const part = followsRemoval ? detached(toPart(claim, markdown)) : toPart(claim, markdown);
      if (part.form === "row") part.citedInCells = written.split(CELL_BORDER).map(citedLabels);
      parts.push(isWorthListing(claim, markdown) ? part : markdown);
    }
    followsRemoval = goes;
  }
  return [...parts, between([reached, draft.length])];
}
