import { stripCitations } from "../../verify/citations.ts";
import type { ClaimPart, Part } from "./assemble.ts";
import { blocksToCut, type Range, within, withoutConnective } from "./prune.ts";
import type { Checked } from "./rules.ts";

function mustGo({ statement, ruling }: Checked, strict: boolean): boolean {
  const isProse = statement.form === "sentence" || statement.form === "row";
  return (
    ruling.status === "unsupported" || (strict && isProse && ruling.kind === "fact" && ruling.status === "unchecked")
  );
}

/** A heading, header or caption is a claim only when it holds something that the rules had to check. */
function isWorthListing({ statement, ruling }: Checked): boolean {
  if (statement.form === "sentence" || statement.form === "row" || ruling.status === "unsupported") return true;
  return ruling.status === "supported" && /\p{Nd}/u.test(statement.text);
}

function toPart({ statement, ruling, checkedBy }: Checked, markdown: string | null): ClaimPart {
  // The nearest words are a help in judging, but an uncited sentence must not gain a footnote from them.
  const guessed = ruling.status === "unchecked" && statement.cites.length === 0 && !/\p{Nd}/u.test(statement.text);
  return {
    ...ruling,
    quotes: guessed ? [] : ruling.quotes,
    markdown,
    text: statement.text,
    form: statement.form,
    checkedBy,
  };
}

/** Cuts a checked draft into parts, leaving out what failed and whatever would dangle without it. */
export function toParts(draft: string, claims: readonly Checked[], strict: boolean): Part[] {
  const statements = claims.map((claim) => claim.statement);
  const removed = new Set(claims.filter((claim) => mustGo(claim, strict)).map((claim) => claim.statement));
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
    const lastShown = parts.findLast((part) => (typeof part === "string" ? part : part.markdown));
    const goes = removed.has(claim.statement) || cuts.some((cut) => within(span, cut));
    // A removed sentence takes the space before it along, or at a paragraph's start the one after it.
    if (!(/^ +$/.test(gap) && (goes || typeof lastShown !== "object"))) parts.push(gap);
    reached = span[1];

    if (goes) {
      if (removed.has(claim.statement) || claim.statement.form === "row") parts.push(toPart(claim, null));
    } else {
      const markdown = stripCitations(draft.slice(...span)).trim();
      const part = toPart(claim, followsRemoval ? withoutConnective(markdown) : markdown);
      if (followsRemoval) part.text = withoutConnective(part.text);
      parts.push(isWorthListing(claim) ? part : markdown);
    }
    followsRemoval = goes;
  }
  return [...parts, between([reached, draft.length])];
}
