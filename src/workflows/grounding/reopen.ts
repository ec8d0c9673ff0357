import type { Result } from "../../core/result.ts";
import { MARKS } from "../../core/standing.ts";
import { rulingOf } from "../../verify/ruling.ts";
import { withCitations } from "../../verify/statements/citations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { REFERENCE_HEADINGS } from "./references.ts";
import type { Checked } from "./rules.ts";

/** The list of sources and the footnotes, under their heading. */
const REFERENCES = new RegExp(`\\n## (?:${REFERENCE_HEADINGS.join("|")})\\n\\n(?:- .*\\n)*\\n?\\[\\^1\\]: [\\s\\S]*$`);
const FOOTNOTE = /(?<!\\)\[\^\d+\]/g;

function withoutMarks(text: string): string {
  return text.replace(FOOTNOTE, "").replace(MARKS, "");
}

/**
 * A delivered text as a draft again, citing by label, with the ruling that each of its claims had. Given to
 * `groundParts` as `checked`, those spare every sentence that a revision leaves as it is. The labels are those of
 * the earlier run, so the new run's evidence must begin with that run's.
 */
export function reopen({ text, claims }: Pick<Result, "text" | "claims">): { draft: string; checked: Checked[] } {
  const body = text.replace(REFERENCES, "");
  const shown = claims.flatMap((claim) => (claim.span ? [{ claim, span: claim.span, start: 0 }] : []));
  let [draft, reached] = ["", 0];
  for (const entry of shown) {
    const { claim, span } = entry;
    draft += withoutMarks(body.slice(reached, span[0]));
    entry.start = draft.length;
    draft += withCitations(
      withoutMarks(body.slice(...span)),
      claim.evidence.map(({ id }) => id),
    );
    reached = span[1];
  }
  draft += withoutMarks(body.slice(reached));

  const claimAt = new Map(shown.map(({ claim, start }) => [start, claim]));
  const checked = splitStatements(draft).flatMap((statement) => {
    const claim = claimAt.get(statement.span[0]);
    return claim?.text === statement.text ? [{ statement, ruling: rulingOf(claim), against: statement.cites }] : [];
  });
  return { draft: draft.trim(), checked };
}
