import { inLanguage } from "../../core/language.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Claim } from "../../core/result.ts";
import type { RunContext } from "../../core/run-context.ts";
import { calculationsIn } from "../../tools/calculator.ts";
import { applyCalculations } from "../../verify/derived/calculations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Grounds, Statement } from "../../verify/types.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { isClaim, type Part } from "./assemble.ts";
import { judge } from "./judge.ts";
import { toParts } from "./parts.ts";
import { repair } from "./repair.ts";
import { type Checked, checkByRules } from "./rules.ts";

export interface Draft {
  /** Markdown that cites evidence by label: [E1]. */
  draft: string;
  evidence: readonly LabelledEvidence[];
  /** Verdicts from `checkDraft`, which the judge is not asked for again. */
  checked?: readonly Checked[];
}

export function groundsOf({ request }: RunContext, { evidence }: Pick<Draft, "evidence">): Grounds {
  const input = [request.input, request.options.instructions].filter(Boolean).join("\n");
  return { evidence, input, lang: request.lang, calculations: calculationsIn(evidence) };
}

/** A draft with the calculations that it asked for done, and the verdict on each of its statements. */
interface Reading {
  text: string;
  grounds: Grounds;
  claims: Checked[];
}

function calculated(draft: string, given: Grounds): Omit<Reading, "claims"> {
  const { text, calculations } = applyCalculations(draft);
  return { text, grounds: { ...given, calculations: [...(given.calculations ?? []), ...calculations] } };
}

/** Rules, then the judge, for each statement that `known` does not already cover. */
async function read(job: Job, draft: string, given: Grounds, known: readonly Checked[] = []): Promise<Reading> {
  const { text, grounds } = calculated(draft, given);
  const identity = ({ form, text, cites, links }: Statement): string => JSON.stringify([form, text, cites, links]);
  const statements = splitStatements(text);
  const settled = new Map(known.map((claim) => [identity(claim.statement), claim]));

  const fresh = statements.filter((statement) => !settled.has(identity(statement)));
  const judged = await judge(
    job,
    fresh.map((statement) => checkByRules(statement, grounds)),
    grounds.evidence,
    "draft",
  );
  const claims = statements.flatMap((statement) => {
    const claim = judged[fresh.indexOf(statement)] ?? settled.get(identity(statement));
    return claim ? [{ ...claim, statement }] : [];
  });
  return { text, grounds, claims };
}

/** The first half of grounding, for a workflow that has something else to wait for meanwhile. */
export async function checkDraft(job: Job, { draft, checked, ...rest }: Draft): Promise<Checked[]> {
  return (await read(branchOf(job, "check"), draft, groundsOf(job.run, rest), checked)).claims;
}

/** What the rules alone hold against a draft, in words for its writer. */
export function rulesAgainst(run: RunContext, { draft, ...rest }: Draft): string[] {
  const { text, grounds } = calculated(draft, groundsOf(run, rest));
  return splitStatements(text)
    .map((statement) => checkByRules(statement, grounds))
    .filter(({ ruling }) => ruling.status === "unsupported")
    .map(({ statement, ruling }) => `“${statement.text}”: ${ruling.problems.map(({ message }) => message).join("; ")}`);
}

export function emitCounts(run: RunContext, claims: readonly Pick<Claim, "status">[]): void {
  const count = (status: Claim["status"]): number => claims.filter((claim) => claim.status === status).length;
  run.emit({
    type: "claims.checked",
    supported: count("supported"),
    unchecked: count("unchecked"),
    unsupported: count("unsupported"),
  });
}

function report(run: RunContext, parts: readonly Part[]): void {
  const claims = parts.filter(isClaim);
  emitCounts(run, claims);

  const removed = claims.filter((claim) => claim.markdown === null).length;
  if (removed === 0) return;
  const message = inLanguage(run.request.lang, {
    en: `${removed === 1 ? "1 sentence" : `${removed} sentences`} could not be confirmed and left the text. The HTML report gives the reasons.`,
    ja: `裏付けの取れない ${removed} 文を本文から除きました。理由は HTML レポートにあります。`,
  });
  run.warn({ code: "sentences_removed", message });
}

/** Verifies a draft, has its failing sentences repaired once, and removes those that still fail. */
export async function groundParts(job: Job, { draft, checked, ...rest }: Draft): Promise<Part[]> {
  const first = await read(branchOf(job, "check"), draft, groundsOf(job.run, rest), checked);
  const repaired = await repair(branchOf(job, "repair"), first.text, first.claims, rest.evidence);
  const { text, claims } =
    repaired === first.text ? first : await read(branchOf(job, "recheck"), repaired, first.grounds, first.claims);

  const { options, lang } = job.run.request;
  const parts = toParts(text, claims, options.strict ?? false, lang);
  report(job.run, parts);
  return parts;
}
