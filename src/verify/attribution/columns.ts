import type { Finding } from "../confirm.ts";
import { type Cell, type Line, periodsOf } from "../line.ts";
import type { Place, Source, SourceLine } from "../reading.ts";
import { because, doubt, fault, type Objection } from "../reasons.ts";
import { compareTimes, TIME_PARTS, type When, whenOf } from "../scope.ts";
import { scanMoves } from "../values/direction.ts";
import { scanWords } from "../words.ts";
import { isTotal } from "./rows.ts";

/** A number in a table. */
interface Entry extends Place {
  column: number;
  cell: Cell;
  value: number;
  when: When;
}

const HIGH = "highest|largest|greatest|biggest|longest|the most|peak(?:ed)?|maximum";
const LOW = "lowest|smallest|shortest|fewest|the least|minimum";
const NOT_A_COMPOUND = "(?:値|額)?(?![\\p{sc=Han}\\p{sc=Katakana}]|で[\\d#約])";
const SUPERLATIVE = new RegExp(
  `\\b(?:(${HIGH})|${LOW})\\b|((?:最も|もっとも|一番|番目に)[^、。]{0,8}?[高多大長]|最[高大多]${NOT_A_COMPOUND}|トップ|首位|ピーク)|(?:最も|もっとも|一番|番目に)[^、。]{0,8}?[低少小短安]|最[低小少]${NOT_A_COMPOUND}|最下位`,
  "giu",
);
/** Words that narrow a superlative to a part of the table which the rules cannot find. */
const NARROWED =
  /\b(?:second|third|fourth|next|among|one of|except|excluding|outside|after|since|until|growth|increase|rise|drop|decline|change|per)\b|番目|次[いに]|除[くい]|以[外降来]|うち|伸び|増加|減少|あたり/i;
const STEADY =
  /\b(?:steadily|steady|consistently|continuously|(?:every|each) (?:year|quarter|month))\b|一貫して|毎[年月期]|年々|右肩[上下]がり|続け[たて]/i;
/** "Grew fastest in every quarter" ranks the rows, and says nothing of a run over time. */
const COMPARED = /\b(?:fast|slow|strong|weak)(?:er|est)\b|\b(?:the most|than)\b|最も|一番|より|[上下]回/i;
const CLAUSES = /[;、]|, (?!\d)|\b(?:and|while|whereas|but)\b/;

function entriesOf(source: Source, line: SourceLine): Entry[] {
  if (isTotal(line)) return [];
  return (line.cells ?? []).flatMap((cell, column) => {
    const { figure, when = {} } = cell.measure ?? {};
    return figure?.kind === "quantity"
      ? [{ source, line, column, cell, when, value: figure.negative ? -figure.value : figure.value }]
      : [];
  });
}

const isResult = ({ source }: Place): boolean => source.evidence.kind === "table";
const labelsOf = ({ line }: Entry): Cell[] => line.cells?.filter(({ measure, text }) => !measure && text) ?? [];
const nameOf = (entry: Entry): string => [...labelsOf(entry), entry.cell].map(({ text }) => text).join(" ");
const columnOf = ({ source, line, column }: Entry): Entry[] =>
  (line.table ?? []).flatMap((row) => entriesOf(source, row).filter((entry) => entry.column === column));

/** The entries that a stretch of the claim names: by a figure that it repeats, or by its row and column. */
function named(
  claim: Line,
  [start, end]: [number, number],
  findings: readonly Finding[],
  all: readonly Entry[],
): Entry[] {
  const within = ({ start: at }: { start: number }): boolean => at >= start && at < end;
  const repeated = findings.filter((finding) => within(finding.claim.figure)).map(({ witness }) => witness?.figure);
  const byFigure = all.filter(({ cell }) => repeated.includes(cell.measure?.figure));
  if (byFigure.length > 0) return byFigure;

  const terms = new Set(claim.words.filter(within).map(({ term }) => term));
  const when = whenOf(periodsOf(claim).filter(within));
  const score = (entry: Entry): number =>
    labelsOf(entry).filter((label) => label.terms.length > 0 && label.terms.every((term) => terms.has(term))).length +
    compareTimes(when, entry.when);
  const top = all.reduce((most, entry) => Math.max(most, score(entry)), 1);
  const inRows = all.filter((entry) => score(entry) === top);
  const inColumn = inRows.filter(({ cell }) => cell.headerTerms.some((term) => claim.terms.has(term)));
  // A document's table may be about something else; a query's result is what the text describes.
  return inColumn.length > 0
    ? inColumn
    : inRows.filter((entry) => isResult(entry) || entry.cell.headerTerms.length === 0);
}

/** The sets within which a claim may be comparing: the column, the rows that share a label, or the row itself. */
function fieldsOf(entry: Entry, claim: Line): Entry[][] {
  const column = columnOf(entry);
  const groups = labelsOf(entry)
    .filter(
      ({ terms, text }) =>
        claim.text.includes(text) || (terms.length > 0 && terms.every((term) => claim.terms.has(term))),
    )
    .map((label) => column.filter((other) => labelsOf(other).some(({ text }) => text === label.text)));
  const row = entriesOf(entry.source, entry.line);
  const isSeries = row.every(({ when }, index) => index === 0 || compareTimes(when, row[0]?.when ?? {}) < 0);
  return [column, ...groups, isSeries ? row : []].filter((field) => field.length > 1);
}

function checkSuperlatives(claim: Line, findings: readonly Finding[], all: readonly Entry[]): Check[] {
  const matches = [...claim.text.matchAll(SUPERLATIVE)];
  return matches.flatMap((match): Check[] => {
    const sign = (match[1] ?? match[2]) ? 1 : -1;
    const before = claim.text.slice(0, match.index).split(CLAUSES).at(-1) ?? "";
    const after = claim.text.slice(match.index).split(CLAUSES)[0] ?? "";
    const inClause = named(claim, [match.index - before.length, match.index + after.length], findings, all);
    const entries =
      inClause.length > 0 || matches.length > 1 ? inClause : named(claim, [0, claim.text.length], findings, all);
    const [entry] = entries;
    // "The maximum was 35" may only name a column.
    if (!entry || scanWords(match[0], []).some(({ term }) => entry.cell.headerTerms.includes(term))) return [];

    const beats =
      (one: Entry) =>
      (other: Entry): boolean =>
        sign * (other.value - one.value) > 0;
    const leader = entries.find((one) => fieldsOf(one, claim).some((field) => !field.some(beats(one))));
    const isNarrowed = NARROWED.test(claim.text);
    if (leader && !/\bsecond[ -]$/i.test(before) && !match[0].startsWith("番目")) return [{ place: leader }];
    const ahead = columnOf(entry)
      .filter(beats(entry))
      .sort((a, b) => sign * (b.value - a.value));
    if (ahead.length === 1 && /\bsecond[ -]$|[2二]$/.test(before)) return [{ place: entry }];
    const rival = ahead[0] ?? columnOf(entry).find((other) => other.line !== entry.line);
    if (!rival) return [];
    const isSure = !isNarrowed && isResult(entry) && !/max|min|high|low|最/i.test(entry.cell.header);
    return [{ objection: (isSure ? fault : doubt)(because("not_extreme", nameOf(entry), nameOf(rival)), rival) }];
  });
}

const ordinalOf = (when: When): number => TIME_PARTS.reduce((sum, part) => sum * 100 + (when[part]?.[0] ?? 0), 0);

/** The runs over time that the claim may speak of: down a column for one label, or along a row. */
function seriesOf(claim: Line, findings: readonly Finding[], all: readonly Entry[]): Entry[][] {
  const runs = new Map<string, Entry[]>();
  for (const entry of all.filter(({ when }) => ordinalOf(when) > 0)) {
    const key = [entry.source.evidence.label, ...(entry.cell.measure?.own ?? [])].join();
    const run = runs.get(key) ?? [];
    runs.set(key, run);
    run.push(entry);
  }
  const witnessed = findings.map(({ witness }) => witness?.figure);
  const score = (run: Entry[]): number =>
    [...(run[0]?.cell.measure?.own ?? [])].filter((term) => claim.terms.has(term)).length +
    (run.some(({ cell }) => witnessed.includes(cell.measure?.figure)) ? 10 : 0);
  const long = [...runs.values()].filter((run) => run.length > 2);
  const top = long.reduce((most, run) => Math.max(most, score(run)), 0);
  return long
    .filter((run) => score(run) === top)
    .map((run) => run.sort((a, b) => ordinalOf(a.when) - ordinalOf(b.when)));
}

function checkTrend(claim: Line, findings: readonly Finding[], all: readonly Entry[]): Check[] {
  const moves = new Set(scanMoves(claim.text).map(({ direction }) => direction));
  if (!STEADY.test(claim.text) || COMPARED.test(claim.text) || moves.size !== 1) return [];
  const sign = moves.has("up") ? 1 : -1;
  const dates = periodsOf(claim).map((period) => whenOf([{ ...period, baseline: false }]));

  const checks = seriesOf(claim, findings, all).map((run): Check => {
    const at = run.flatMap(({ when }, index) => (dates.some((date) => compareTimes(date, when) > 0) ? [index] : []));
    const isEnd = dates.length === 1 && /\b(?:until|through|up to)\b|まで/.test(claim.text);
    const isStart = dates.length === 1 && /\b(?:since|from|after)\b|以[降来]|から/.test(claim.text);
    const part = run.slice(isEnd ? 0 : (at[0] ?? 0), isStart ? undefined : (at.at(-1) ?? run.length) + 1);
    const turn = part.findIndex(
      (entry, index) => index > 0 && sign * (entry.value - (part[index - 1] as Entry).value) < 0,
    );
    const [from, to] = [part[turn - 1], part[turn]];
    if (!from || !to) return { place: part.at(-1) };
    // "Grew in every quarter" may mean on the year before, where the rows give such a change.
    const changes = part.map(({ source, line }) => entriesOf(source, line).filter(({ cell }) => cell.isChange));
    const isSure =
      isResult(to) &&
      !changes.every((row) => row.some(({ value }) => sign * value > 0)) &&
      !NARROWED.test(claim.text.replace(/since|until|after|以[降来]|増加|減少|伸び|growth|increase|rise|decline/g, ""));
    return { objection: (isSure ? fault : doubt)(because("not_steady", nameOf(from), nameOf(to)), to) };
  });
  return checks.length === 0 ? [] : [checks.find(({ objection }) => !objection) ?? (checks[0] as Check)];
}

/** A row that bears the claim out, or an objection. */
interface Check {
  place?: Place;
  objection?: Objection;
}

/** Checks "the highest" and "rose steadily" against the whole column of a table. */
export function checkColumns(claim: Line, findings: readonly Finding[], sources: readonly Source[]): Check[] {
  if (claim.cells || (claim.text.search(SUPERLATIVE) < 0 && !STEADY.test(claim.text))) return [];
  const all = sources.flatMap((source) => source.lines.flatMap((line) => entriesOf(source, line)));
  return [...checkSuperlatives(claim, findings, all), ...checkTrend(claim, findings, all)];
}
