import pLimit from "p-limit";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { Claim, Notice } from "../../core/result.ts";
import { conclusionOf } from "../../verify/ruling.ts";
import { isProse } from "../../verify/statements/kind.ts";
import type { Statement } from "../../verify/types.ts";
import { plain, scanFigures } from "../../verify/values/scan.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { judge } from "../grounding/judge.ts";
import { References } from "../grounding/references.ts";
import type { Checked } from "../grounding/rules.ts";
import { keep } from "../kit/gathering.ts";
import type { Job } from "../kit/workflow.ts";
import { Finder } from "./finder.ts";
import type { CheckState, CheckUpdate } from "./state.ts";
import { subjectsOf } from "./subjects.ts";

const SEARCHES_AT_ONCE = 4;

/** A heading, header or caption says something checkable only through its figures. */
function isCheckable(statement: Statement): boolean {
  const text = plain(statement.text);
  return isProse(statement) ? /\p{L}|\p{N}/u.test(text) : scanFigures(text).length > 0;
}

/** A table's header whose years were found is neither a confirmed fact nor an opinion. */
function isWorthListing({ statement, ruling }: Checked): boolean {
  return isProse(statement) || ruling.status !== "unchecked";
}

export async function split(_: CheckState, { run }: Job): Promise<CheckUpdate> {
  return { subjects: subjectsOf(run.request.input).filter(({ statement }) => isCheckable(statement)) };
}

export async function find({ subjects }: CheckState, job: Job): Promise<CheckUpdate> {
  const { run } = job;
  const finder = new Finder(job);
  await Promise.all([job.sources?.open(run.branch("open")), finder.readCited(subjects)]);
  const results = await pLimit(SEARCHES_AT_ONCE).map(subjects, (subject, index) => finder.find(subject, index));

  const evidence = await keep(
    run,
    results.flatMap(({ passages }) => passages),
  );
  let next = 0;
  const found = results.map(({ passages, hindrance }) => {
    next += passages.length;
    return { evidence: evidence.slice(next - passages.length, next), hindrance };
  });
  const hindrances = results.flatMap(({ hindrance }) => hindrance ?? []);
  for (const notice of new Map(hindrances.map((one) => [one.message, one])).values()) run.gap(notice);
  return { evidence, found };
}

function byRules(
  statement: Statement,
  evidence: LabelledEvidence[],
  hindrance: Notice | undefined,
  lang: string,
): Checked {
  const ruling = verifyStatement(statement, { evidence, input: "", lang });
  const against = evidence.map(({ label }) => label);
  if (!hindrance || ruling.status === "supported") return { statement, ruling, against };
  // What is missing may stand in the source that was out of reach, and no judge may pass it.
  const problems = [hindrance, ...(evidence.length > 0 ? ruling.problems : [])];
  return { statement, ruling: { ...ruling, status: "unchecked", problems }, against: [] };
}

export async function verify(state: CheckState, job: Job): Promise<CheckUpdate> {
  const { run } = job;
  const evidence = run.ledger.label(state.evidence);
  const byHash = new Map(evidence.map((item) => [item.hash, item]));
  const ruled = state.subjects.map(({ statement }, index) => {
    const { evidence: hashes = [], hindrance } = state.found[index] ?? {};
    return byRules(
      statement,
      hashes.flatMap((hash) => byHash.get(hash) ?? []),
      hindrance,
      run.request.lang,
    );
  });

  const references = new References(evidence);
  const judged = await judge(job, ruled.filter(isWorthListing), evidence);
  const claims = judged.map(({ statement, ruling }, index): Claim => {
    const citations = ruling.quotes.flatMap((quote) => references.cite(quote));
    return {
      id: `C${index + 1}`,
      text: statement.text,
      span: statement.span,
      ...conclusionOf(ruling),
      evidence: citations,
    };
  });
  const found = evidence.length > 0 || claims.every(({ kind }) => kind === "opinion");
  return { outcome: { found, text: run.request.input, claims, sources: references.sources() } };
}
