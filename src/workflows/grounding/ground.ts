import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Deliverable } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { splitStatements } from "../../verify/statements.ts";
import type { Grounds, Statement } from "../../verify/types.ts";
import type { Job } from "../workflow.ts";
import { assemble, isClaim, type Part } from "./assemble.ts";
import { judge } from "./judge.ts";
import { toParts } from "./parts.ts";
import { repair } from "./repair.ts";
import { type Checked, checkByRules } from "./rules.ts";

export interface Draft {
  /** Markdown that cites evidence by label: [E1]. */
  draft: string;
  evidence: readonly LabelledEvidence[];
  /** Addresses that it may hold besides the evidence's own. */
  links?: readonly string[];
  /** Verdicts from `checkDraft`, which the judge is not asked for again. */
  checked?: readonly Checked[];
}

export function groundsOf({ request }: RunContext, { evidence, links }: Omit<Draft, "draft">): Grounds {
  const input = [request.input, request.options.instructions].filter(Boolean).join("\n");
  return { evidence, links, input, lang: request.lang };
}

/** Rules, then the judge, for each statement that `known` does not already cover. */
async function check(job: Job, draft: string, grounds: Grounds, known: readonly Checked[]): Promise<Checked[]> {
  const identity = ({ form, text, cites, links }: Statement): string => JSON.stringify([form, text, cites, links]);
  const statements = splitStatements(draft);
  const settled = new Map(known.map((claim) => [identity(claim.statement), claim]));
  const fresh = statements.filter((statement) => !settled.has(identity(statement)));
  const judged = await judge(
    job,
    fresh.map((statement) => checkByRules(statement, grounds)),
    grounds.evidence,
  );
  return statements.flatMap((statement) => {
    const claim = judged[fresh.indexOf(statement)] ?? settled.get(identity(statement));
    return claim ? [{ ...claim, statement }] : [];
  });
}

/** The first half of grounding, for a workflow that has something else to wait for meanwhile. */
export function checkDraft(job: Job, { draft, checked = [], ...rest }: Draft): Promise<Checked[]> {
  return check({ ...job, run: job.run.branch("check") }, draft, groundsOf(job.run, rest), checked);
}

/** What the rules alone hold against a draft, in words for its writer. */
export function rulesAgainst(run: RunContext, { draft, ...rest }: Draft): string[] {
  return splitStatements(draft)
    .map((statement) => checkByRules(statement, groundsOf(run, rest)))
    .filter(({ ruling }) => ruling.status === "unsupported")
    .map(({ statement, ruling }) => `“${statement.text}”: ${ruling.problems.map(({ message }) => message).join("; ")}`);
}

function report(run: RunContext, parts: readonly Part[]): void {
  const claims = parts.filter(isClaim);
  const count = (status: string): number => claims.filter((claim) => claim.status === status).length;
  run.emit({
    type: "claims.checked",
    supported: count("supported"),
    unchecked: count("unchecked"),
    unsupported: count("unsupported"),
  });

  const removed = claims.filter((claim) => claim.markdown === null).length;
  if (removed === 0) return;
  const message = inLanguage(run.request.lang, {
    en: `${removed === 1 ? "1 sentence" : `${removed} sentences`} could not be confirmed and left the text. The HTML report gives the reasons.`,
    ja: `裏付けの取れない ${removed} 文を本文から除きました。理由は HTML レポートにあります。`,
  });
  run.warn({ code: "sentences_removed", message });
}

/** Verifies a draft, has its failing sentences repaired once, and removes those that still fail. */
export async function groundParts(job: Job, { draft, ...rest }: Draft): Promise<Part[]> {
  const grounds = groundsOf(job.run, rest);
  const stage = (name: string): Job => ({ ...job, run: job.run.branch(name) });

  const first = await checkDraft(job, { draft, ...rest });
  const repaired = await repair(stage("repair"), draft, first, grounds.evidence);
  const claims = repaired === draft ? first : await check(stage("recheck"), repaired, grounds, first);

  const parts = toParts(repaired, claims, job.run.request.options.strict ?? false);
  report(job.run, parts);
  return parts;
}

export async function ground(job: Job, draft: Draft): Promise<Deliverable> {
  return assemble(await groundParts(job, draft), draft.evidence, job.run.request.lang);
}
