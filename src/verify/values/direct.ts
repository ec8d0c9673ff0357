// Whether a figure stands in the evidence as it is: in the cell that is named, as a name, or anywhere.
import { writtenCell } from "../../evidence/tables.ts";
import { covers, overlaps } from "../../text/spans.ts";
import { type CellBinding, cellBinding } from "../attribution/cell-values.ts";
import { type CellCheck, cellValue, checkAmount, checkDate } from "../attribution/cells.ts";
import { findStated, matchOf } from "../attribution/spans.ts";
import type { Stated } from "../attribution/stated.ts";
import { keysOf, tokensOf, topicTerms } from "../attribution/tokens.ts";
import type { CellPlace, Mention, TableReading } from "../attribution/types.ts";
import { sideOf } from "./compare.ts";
import type { Figure, Quantity } from "./figure.ts";
import type { Inquiry } from "./inquiry.ts";
import { figureUnrelated } from "./messages.ts";
import { DRAFT_LANGUAGE, type Verdict } from "./verdict.ts";

/** Whether a table accounts for more of a figure's words than another does. */
function byFit(a: CellCheck, b: CellCheck): number {
  const named = ({ subject }: CellCheck): number => subject.mentions.filter(({ isExact }) => isExact).length;
  return named(b) - named(a) || a.subject.unexplained.length - b.subject.unexplained.length;
}

/** Whether a source may be speaking of a cell's subject. Code's own notes under a result only repeat its cells. */
function mayContest(stated: Stated, { reading, subject }: CellCheck, isInCell: boolean): boolean {
  const isNote = !stated.cell && stated.item.kind === "table";
  const isOwn = stated.cell?.reading.index === reading.index || (isNote && isInCell);
  if (isOwn) return false;
  if (isNote) return true;
  const labels = subject.mentions.filter(({ facet }) => facet !== "period").flatMap(({ name }) => topicTerms(name));
  const { around } = stated.words();
  return (
    subject.unexplained.length > 0 ||
    (!stated.cell && [...keysOf([...labels, ...subject.terms])].every((key) => around.has(key)))
  );
}

/** The cell that is named holds another value. That is final where the sentence could mean nothing else. */
function weighContradiction(claim: Quantity, check: CellCheck, verdict: Verdict, inquiry: Inquiry): Verdict {
  const { sentence, stated } = inquiry;
  const { unexplained, intervening } = check.subject;
  const isPlain = unexplained.length === 0;
  const equal = stated.filter((one) => matchOf(claim, one));
  const elsewhere = findStated(claim, sentence, equal);
  if (elsewhere?.status !== "found") return isPlain ? verdict : { ...verdict, absent: true };

  const cells = equal.filter(({ cell }) => cell?.reading.index === check.reading.index);
  const isInCell = findStated(claim, sentence, cells) !== undefined;
  const contesting = findStated(
    claim,
    sentence,
    equal.filter((one) => mayContest(one, check, isInCell)),
  );
  if (contesting?.status === "found") return { ...contesting, problem: verdict.problem };
  // "Above the 2,041 of the rest" takes its figure from another cell on purpose.
  const isYardstick = sideOf(claim) !== 0 && !isPlain;
  if (intervening.length > 0 || isYardstick) return { ...elsewhere, problem: verdict.problem };
  return isPlain ? verdict : { ...verdict, absent: true };
}

/** What the tables say to an amount, where the one that the sentence fits best says anything. */
export function checkInTables(claim: Quantity, inquiry: Inquiry): Verdict | undefined {
  const checks = inquiry.readings
    .filter(({ amounts }) => amounts.includes(claim))
    .map((reading) => checkAmount(claim, reading))
    .filter(({ verdict }) => verdict)
    .sort(byFit);
  const withStatus = (wanted: Verdict["status"]): CellCheck | undefined =>
    checks.find(({ verdict }) => verdict?.status === wanted);
  const [proved, found, refuted] = [withStatus("proved"), withStatus("found"), withStatus("refuted")];
  const best = [proved, found].find((check) => check && (!refuted || byFit(check, refuted) <= 0));
  if (best || !refuted?.verdict) return best?.verdict;
  const verdict = weighContradiction(claim, refuted, refuted.verdict, inquiry);
  const other = (proved ?? found)?.verdict;
  return other && verdict.absent ? { status: "found", sources: other.sources, problem: verdict.problem } : verdict;
}

function mentionHolding(figure: Figure, { mentions }: TableReading): Mention | undefined {
  return mentions.find(
    (mention) =>
      (mention.terms ?? [mention]).some((part) => overlaps(part, figure)) &&
      mention.isExact &&
      (mention.facet !== "period" || Boolean(mention.rows?.length || mention.columns?.length)),
  );
}

/** A date or a number that is a row's or a column's name: 2024, 10年, "Class 3". Or a date in the cell that is named. */
export function checkAsName(claim: Figure, inquiry: Inquiry): Verdict | undefined {
  const dated = inquiry.readings.flatMap((reading) => (claim.kind === "period" && checkDate(claim, reading)) || []);
  if (dated.length > 0)
    return dated.find(({ status }) => status === "proved") ?? { ...(dated[0] as Verdict), absent: true };

  for (const reading of inquiry.readings) {
    const mention = mentionHolding(claim, reading);
    if (!mention || mention.facet === "year" || (mention.facet === "column" && claim.kind === "period")) continue;
    const { index, views } = reading;
    const used = [...inquiry.verdicts.values()].flatMap(({ sources }) =>
      sources.flatMap(({ cell }) => (cell?.reading.index === index ? cell.row : [])),
    );
    const printed = views.flatMap(({ rows }) => [...rows.keys()]);
    const likeliest = [
      ...used,
      ...(reading.mentions.find(({ rows }) => rows?.length)?.rows?.slice(0, 1) ?? []),
      ...printed,
    ];
    const row = likeliest.find((at) => mention.rows?.includes(at) ?? true) ?? mention.rows?.[0] ?? 0;
    const named = index.measures.find(
      ({ at, terms }) =>
        mention.columns?.includes(at) || mention.terms?.some(({ key }) => key.includes("#") && terms.has(key)),
    );
    const keys = [...index.periodColumns, ...index.labelColumns];
    const column = named?.at ?? keys.find((at) => writtenCell(index.table, row, at) === mention.name) ?? keys[0] ?? 0;
    const cell = { reading, row, column };
    const binding = (): CellBinding => ({ ...cellBinding(cell), ...(named && { value: named.name }) });
    return { status: "found", sources: [{ ...cellValue(cell, claim), binding }] };
  }
  return undefined;
}

/** A name or a date is proved with the cell that it leads to. */
export function provedAsName(
  claim: Figure,
  proofs: readonly Verdict[],
  { readings, verdicts }: Inquiry,
): Verdict | undefined {
  const leadsTo = proofs.find(
    ({ status, accountsFor = [] }) => status === "proved" && accountsFor.some((words) => covers(words, claim)),
  );
  const cells = leadsTo?.sources.flatMap(({ cell }) => cell ?? []) ?? [];
  const mentions = readings.flatMap((reading) => mentionHolding(claim, reading) ?? []);
  const cell = cells.find(({ row, column }) =>
    mentions.some(({ rows, columns }) => (rows?.includes(row) ?? true) && (columns?.includes(column) ?? true)),
  );
  const binding = (): CellBinding => ({ ...cellBinding(cell as CellPlace), value: claim.text });
  const sources = cell ? [{ ...cellValue(cell, claim), binding }] : (verdicts.get(claim)?.sources ?? []);
  return leadsTo && { status: "proved", sources, accountsFor: [] };
}

/** A number in a name, such as the 15 of "iPhone 15", where the source writes that name without a space. */
export function checkInsideNames(claim: Quantity, { grounds }: Inquiry): Verdict | undefined {
  const item =
    claim.identifier &&
    grounds.evidence.find(({ text, echo }) => !echo && keysOf(tokensOf(text)).has(`#${claim.value}`));
  return item
    ? { status: "open", sources: [], problem: figureUnrelated.notice(DRAFT_LANGUAGE, { figure: claim.text }) }
    : undefined;
}
