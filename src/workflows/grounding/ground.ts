import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { mapInTurns } from "../../core/waiting.ts";
import { pointsBack } from "../../text/discourse.ts";
import { calculationsIn } from "../../tools/calculator.ts";
import { applyCalculations, proposalsIn } from "../../verify/derived/calculations.ts";
import { splitStatements, statementOf } from "../../verify/statements/statements.ts";
import type { Grounds, Proposal, Ruling, Statement } from "../../verify/types.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import type { TextPart } from "./assemble.ts";
import { toParts } from "./parts.ts";
import { readMeaning } from "./reading.ts";
import { type Repaired, repair } from "./repair.ts";
import { type Checked, checkAgainst, checkByRules } from "./rules.ts";

export interface Draft {
  /** Markdown that cites evidence by label: [E1]. */
  draft: string;
  evidence: readonly LabelledEvidence[];
  /** Rulings from `checkDraft` or `reopen`, which the judge is not asked for again. */
  checked?: readonly Checked[];
}

export function groundsOf({ request, ledger }: RunContext, { evidence }: Pick<Draft, "evidence">): Grounds {
  const input = [request.input, request.options.instructions].filter(Boolean).join("\n");
  return { evidence, input, lang: request.lang, tables: ledger.table, calculations: calculationsIn(evidence) };
}

/** A draft with the calculations that it asked for done, and the verdict on each of its statements. */
interface CheckedDraft {
  text: string;
  grounds: Grounds;
  claims: Checked[];
}

/** What a ruling depends on. A sentence that points back means something else after another one. */
function identity({ form, text, cites, links, context }: Statement): string {
  return JSON.stringify([form, text, cites.toSorted(), links, pointsBack(text) && context]);
}

/** Code, then a reader, for each statement that `known` does not already cover. */
async function read(
  job: Job,
  { draft, proposals }: Repaired,
  grounds: Grounds,
  known: readonly Checked[] = [],
): Promise<CheckedDraft> {
  const { text, calculations } = applyCalculations(draft);
  const statements = splitStatements(text);
  const settled = new Map(known.map((claim) => [identity(claim.statement), claim]));
  const proposedFor = ({ span }: Statement): Proposal[] | undefined => proposals.get(text.slice(...span));

  const fresh = statements.filter((statement) => !settled.has(identity(statement)) || proposedFor(statement));
  const ruled = await mapInTurns(fresh, job.run.signal, (statement) =>
    checkByRules(statement, {
      ...grounds,
      proposals: [...proposalsIn(statement, calculations), ...(proposedFor(statement) ?? [])],
    }),
  );
  const judged = new Map((await readMeaning(job, ruled, grounds, "all")).map((claim) => [claim.statement, claim]));
  const claims = statements.flatMap((statement) => {
    const claim = judged.get(statement) ?? settled.get(identity(statement));
    return claim ? [{ ...claim, statement }] : [];
  });
  // A repair may keep a computed figure while it rewrites the words around it.
  const workings = [...(grounds.calculations ?? []), ...calculations.map(({ working }) => working)];
  return { text, grounds: { ...grounds, calculations: workings }, claims };
}

/** The first half of grounding, for a workflow that has something else to wait for meanwhile. */
export async function checkDraft(job: Job, { draft, checked, ...rest }: Draft): Promise<Checked[]> {
  return (await read(branchOf(job, "check"), { draft, proposals: new Map() }, groundsOf(job.run, rest), checked))
    .claims;
}

/** Rules on each plain sentence by its own evidence alone, with the meaning read in shared batches. Nothing is repaired. */
export async function proveEach(
  job: Job,
  sentences: readonly { text: string; evidence: readonly LabelledEvidence[] }[],
): Promise<Ruling[]> {
  const evidence = [...new Set(sentences.flatMap((sentence) => sentence.evidence))];
  const grounds = groundsOf(job.run, { evidence });
  const claims = sentences.map(({ text, evidence: own }) =>
    checkAgainst(
      statementOf(text, "sentence"),
      grounds,
      own.map(({ label }) => label),
    ),
  );
  return (await readMeaning(job, claims, grounds, "own")).map(({ ruling }) => ruling);
}

/** What the rules alone hold against a draft, in words for its writer. */
export function rulesAgainst(run: RunContext, { draft, ...rest }: Draft): string[] {
  const { text, calculations } = applyCalculations(draft);
  const grounds = groundsOf(run, rest);
  return splitStatements(text)
    .map((statement) => checkByRules(statement, { ...grounds, proposals: proposalsIn(statement, calculations) }))
    .filter(({ ruling }) => ruling.status === "unsupported")
    .map(({ statement, ruling }) => `“${statement.text}”: ${ruling.problems.map(({ message }) => message).join("; ")}`);
}

/**
 * Verifies a draft, has its failing sentences repaired once, and removes those that still fail. Sections may be
 * grounded side by side, each on a branch of its own, and their parts given to one `assemble`.
 */
export async function groundParts(job: Job, { draft, checked, ...rest }: Draft): Promise<TextPart[]> {
  const first = await read(branchOf(job, "check"), { draft, proposals: new Map() }, groundsOf(job.run, rest), checked);
  const repaired = await repair(branchOf(job, "repair"), first.text, first.claims, rest.evidence);
  const { text, claims } =
    repaired.draft === first.text && repaired.proposals.size === 0
      ? first
      : await read(branchOf(job, "recheck"), repaired, first.grounds, first.claims);

  const { options, lang } = job.run.request;
  return toParts(text, claims, options.strict ?? false, lang);
}
