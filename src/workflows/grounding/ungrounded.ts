import { inLanguage } from "../../core/language.ts";
import type { Claim, Deliverable } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { isProse } from "../../verify/statements/kind.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { groundsOf } from "./ground.ts";

/** A text written with no sources: delivered as it is, with every claim unchecked and a warning that says why. */
export function ungrounded(run: RunContext, draft: string): Deliverable {
  const message = inLanguage(run.request.lang, {
    en: "No sources were given, so this rests on the model alone. Add --docs or --search to have it checked.",
    ja: "情報源の指定がないため、内容はモデルの知識だけに基づいています。検証するには --docs か --search を指定してください。",
  });
  run.warn({ code: "model_only", message });

  const grounds = groundsOf(run, { evidence: [] });
  const claims = splitStatements(draft)
    .filter(isProse)
    .map(
      (statement, index): Claim => ({
        id: `C${index + 1}`,
        text: statement.text,
        span: statement.span,
        kind: verifyStatement(statement, grounds).kind,
        status: "unchecked",
        checkedBy: [],
        evidence: [],
        problems: [],
      }),
    );
  return { text: `${draft}\n`, claims, sources: [] };
}
