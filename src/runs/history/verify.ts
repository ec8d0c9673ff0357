import type { LabelledEvidence } from "../../core/passage.ts";
import type { Claim, Result } from "../../core/result.ts";
import { withMarksBlanked } from "../../core/standing.ts";
import { hashEvidence } from "../../evidence/ledger.ts";
import type { ReportInput } from "../../report/input.ts";
import { renderMarkdown } from "../../report/markdown.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import type { Grounds, Statement } from "../../verify/types.ts";
import { proposalOf } from "../../verify/values/proposals.ts";
import { fingerprint } from "../../verify/verbatim.ts";
import { verifyStatement } from "../../verify/verify.ts";
import { subjectsOf } from "../../workflows/check/subjects.ts";
import { hashText } from "../../workflows/grounding/assemble.ts";
import { REPORT_FILES } from "../report-files.ts";
import { type Discrepancy, tableFindings } from "./verify-tables.ts";

export interface Verification {
  id: string;
  ok: boolean;
  /** How many statements were held against the evidence. None, for a text that rests on a model alone. */
  statements: number;
  evidence: number;
  findings: Discrepancy[];
}

const squeezed = (text: string): string => text.normalize("NFKC").replace(/[\s|]+/g, "");
const blank = (text: string): string => text.replace(/./g, " ");
const figuresIn = (text: string): string[] => text.normalize("NFKC").match(/\d+(?:[.,]\d+)*/g) ?? [];

function evidenceFindings({ result, evidence }: ReportInput): Discrepancy[] {
  const file = REPORT_FILES.evidence;
  const altered = evidence.filter((item) => hashEvidence(item) !== item.hash);
  const texts = new Map(evidence.map(({ label, text }) => [label, squeezed(text)]));
  const misquoted = result.claims.flatMap(({ text, evidence: citations }) =>
    citations.filter(({ id, quote }) => !texts.get(id)?.includes(squeezed(quote))).map(({ id }) => ({ id, text })),
  );
  return [
    ...altered.map(({ label }) => ({ code: "evidence_altered", file, message: `${label} does not match its hash.` })),
    ...misquoted.map(({ id, text }) => ({ code: "misquoted", file, message: `Its quotation is not in ${id}.`, text })),
  ];
}

/** A checked text is read as the check read it. */
function statementsOf(text: string, { workflow }: Result): Statement[] {
  const statements = splitStatements(withMarksBlanked(text));
  return workflow === "check" ? subjectsOf(text, statements).map(({ statement }) => statement) : statements;
}

/** What code wrote from cells is held to its hash. Once that is broken, it is checked as anybody's words are. */
function withoutComputed({ text, computed = [] }: Result): string {
  return computed.reduce((rest, { span: [start, end], hash }) => {
    const stretch = text.slice(start, end);
    return hashText(stretch) === hash ? rest.slice(0, start) + blank(stretch) + rest.slice(end) : rest;
  }, text);
}

function overlaps({ span }: Claim, { span: [start, end] }: Statement): boolean {
  return span !== null && span[0] < end && start < span[1];
}

function claimAt({ claims }: Result, statement: Statement): Claim | undefined {
  return claims.find((claim) => overlaps(claim, statement));
}

/** Whether a heading is a piece of the user's request, with no figure cut in half. A question may have a false premise. */
function repeatsRequest({ form, text }: Statement, input: string): boolean {
  if (form !== "heading") return false;
  const [title, request] = [squeezed(text.replace(/…$/, "")).toLowerCase(), squeezed(input).toLowerCase()];
  return request.includes(title) && figuresIn(text).every((figure) => figuresIn(input).includes(figure));
}

/** Why the rules fail a statement, if they do. A stored claim can only make the check stricter. */
function objection(statement: Statement, claim: Claim | undefined, given: Grounds): string | undefined {
  const originals = claim?.translations?.map(({ text, original }) => ({ quotation: text, original }));
  const proposals = claim?.figures?.flatMap(proposalOf);
  // A claim stored in format 1 has workings, and no bindings.
  const calculations = proposals ? [] : claim?.calculation?.split("; ");
  const grounds = { ...given, originals, proposals, calculations };
  const reasons = ({ problems }: Pick<Claim, "problems">): string => problems.map(({ message }) => message).join("; ");
  if (claim?.status === "unsupported") return reasons(claim);
  // Neither a reference's title, page and date nor the user's question is a claim. Their links are still checked.
  const claimsNothing = statement.form === "definition" || (!claim && repeatsRequest(statement, given.input));
  const subject = claimsNothing ? { ...statement, text: "" } : statement;
  const cited = grounds.evidence.filter(({ label }) => claim?.evidence.some(({ id }) => id === label));
  const asCited = cited.length > 0 ? verifyStatement(subject, { ...grounds, evidence: cited }) : undefined;
  if (asCited && asCited.status !== "unsupported") return undefined;

  const ruling = verifyStatement(subject, grounds);
  // A chart's title cites nothing. The run held it to its own result alone, with no other table to confuse it with.
  const fits = (item: LabelledEvidence): boolean =>
    verifyStatement(subject, { ...grounds, evidence: [item] }).status !== "unsupported";
  const isTitle = !claim && (statement.form === "heading" || statement.form === "caption");
  if (ruling.status === "unsupported")
    return isTitle && grounds.evidence.some(fits) ? undefined : reasons(asCited ?? ruling);
  return asCited && claim?.status === "supported" ? reasons(asCited) : undefined;
}

function groundsFor(result: Result, evidence: LabelledEvidence[], instructions: string | undefined): Grounds {
  // In a check, the input is the very text in question.
  const input = result.workflow === "check" ? "" : [result.input, instructions].filter(Boolean).join("\n");
  return { evidence, input, lang: result.lang, links: result.files.map(({ name }) => name) };
}

/** The claims that are not the statement that they stand for. A reader's verdict holds only for the words that were read. */
function claimFindings({ claims }: Result, statements: readonly Statement[]): Discrepancy[] {
  return claims.flatMap((claim) => {
    const [shown, ...others] = statements.filter((statement) => overlaps(claim, statement));
    const gist = (text: string): string => (claim.readBy ? fingerprint(text) : figuresIn(text).join(" "));
    if (!shown || others.length > 0 || gist(shown.text) === gist(claim.text)) return [];
    const message = `The claim that was checked reads otherwise: ${claim.text}`;
    return { code: "claim_differs", file: REPORT_FILES.json, message, text: shown.text };
  });
}

/** The statements of report.md that are not among those of the result. */
function addedStatements({ result, files }: ReportInput, statements: readonly Statement[]): Statement[] {
  const keyOf = ({ text, links }: Statement): string => `${text} ${links}`;
  // Code adds the contents, and why a run is partial.
  const known = new Set([...statements, ...statementsOf(renderMarkdown(result), result)].map(keyOf));
  const markdown = new TextDecoder().decode(files.get(REPORT_FILES.markdown));
  return statementsOf(markdown, result).filter((statement) => !known.has(keyOf(statement)));
}

/** Checks a run's text again, from the text itself, against its evidence. It needs no model and no source. */
export function verifyReport(report: ReportInput, instructions: string | undefined): Verification {
  const { result, evidence } = report;
  const grounds = groundsFor(result, evidence, instructions);
  const isCheck = result.workflow === "check";
  const sourceless =
    evidence.length === 0 && result.claims.length > 0 && result.claims.every(({ checkedBy }) => checkedBy.length === 0);

  function unsupported(file: string, statement: Statement, claim?: Claim): Discrepancy | undefined {
    // A check vouches only for its verdicts: the text's links, code and references are the author's own.
    if (sourceless || (isCheck && (claim?.status ?? "unchecked") === "unchecked")) return undefined;
    const message = objection(isCheck ? { ...statement, links: [] } : statement, claim, grounds);
    return message === undefined ? undefined : { code: "unsupported", file, message, text: statement.text };
  }

  const { json, markdown } = REPORT_FILES;
  const edited = { code: "text_edited", file: markdown, message: `The text in ${json} has no such statement.` };
  const statements = statementsOf(result.text, result);
  const written = result.computed ? statementsOf(withoutComputed(result), result) : statements;
  const findings = [
    ...evidenceFindings(report),
    ...tableFindings(report),
    ...written.flatMap((statement) => unsupported(json, statement, claimAt(result, statement)) ?? []),
    ...claimFindings(result, written),
    ...addedStatements(report, statements).map(
      (added) => unsupported(markdown, added) ?? { ...edited, text: added.text },
    ),
  ];
  const counts = { statements: sourceless ? 0 : statements.length, evidence: evidence.length };
  return { id: result.id, ok: findings.length === 0, ...counts, findings };
}
