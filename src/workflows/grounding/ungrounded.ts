import type { Claim, Deliverable } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { isOpinion, isProse } from "../../verify/statements/kind.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { modelOnly } from "./messages.ts";

/** A text written with no sources: delivered as it is, with every claim unchecked and a warning that says why. */
export function ungrounded(run: RunContext, draft: string): Deliverable {
  run.warn(modelOnly.notice(run.request.lang, {}));
  const claims = splitStatements(draft)
    .filter(isProse)
    .map(
      (statement, index): Claim => ({
        id: `C${index + 1}`,
        text: statement.text,
        span: statement.span,
        kind: isOpinion(statement) ? "opinion" : "fact",
        status: "unchecked",
        checkedBy: [],
        evidence: [],
        problems: [],
      }),
    );
  return { text: `${draft}\n`, claims, sources: [] };
}
