import type { LabelledEvidence } from "../../core/passage.ts";
import { breadthOf, clausesOf } from "./question.ts";
import { isFragment, type ScoredUnit, scorePassages } from "./scoring.ts";
import { leansBack, type Unit } from "./units.ts";

/** Sentences that follow one another in a passage, or rows of one table. */
export interface Excerpt {
  evidence: LabelledEvidence;
  units: Unit[];
  /** The place among them of the one that was chosen; the others are its context. */
  core: number;
  /** 1 for the best. */
  score: number;
  /** Which of the question's clauses it answers. */
  clause: number;
}

const MOST_SENTENCES_BEFORE = 2;
const SHARE_OF_THE_BEST = { narrow: 0.55, broad: 0.45 };
const MOST_ROWS = 8;
const REPEATED_SHARE = 0.8;
const LENGTH_OF_AN_ACCOUNT = 450;

/** A Japanese character says about as much as two or three letters. */
function lengthOf(units: readonly Unit[]): number {
  return units.reduce((sum, { quote }) => sum + (quote.length + 3 * Buffer.byteLength(quote)) / 4, 0);
}

/** A sentence that says nothing new. One other figure makes it news, and perhaps a disagreement. */
function repeats(unit: Unit, earlier: Unit): boolean {
  if (unit.header) return unit.quote === earlier.quote;
  const fresh = [...unit.terms].filter((term) => !earlier.terms.has(term));
  return fresh.length <= (1 - REPEATED_SHARE) * unit.terms.size && !fresh.some((term) => /^\d/.test(term));
}

/** The sentence with those that it leans on, and for a broad question those that go on from it. */
function sentencesAround(core: ScoredUnit, units: readonly ScoredUnit[], broad: boolean): Unit[] {
  const prose = units.filter((unit) => !unit.header);
  const at = prose.indexOf(core);
  let [from, to] = [at, at + 1];
  while (from > 0 && at - from < MOST_SENTENCES_BEFORE && leansBack(prose[from] as Unit)) from--;

  const introduces = /[:：]$/.test(core.quote);
  for (let next = prose[to]; next; next = prose[++to]) {
    const goesOn = introduces ? next.isListItem || to === at + 1 : broad && next.block === core.block;
    if (!goesOn || lengthOf(prose.slice(from, to + 1)) > LENGTH_OF_AN_ACCOUNT) break;
  }
  return prose.slice(from, to);
}

function rowsLike(core: ScoredUnit, units: readonly ScoredUnit[]): Unit[] {
  return units.filter((unit) => unit.header === core.header && unit.score >= 0.9 * core.score).slice(0, MOST_ROWS);
}

/** Gives each unit its score for the clause that it answers best, as a share of the best score for that clause. */
function scoreByClause(
  question: string,
  evidence: readonly LabelledEvidence[],
): { evidence: LabelledEvidence; units: (ScoredUnit & { clause: number })[] }[] {
  const byClause = clausesOf(question).map((clause) => scorePassages(question, evidence, clause));
  const tops = byClause.map((passages) =>
    Math.max(...passages.flatMap(({ units }) => units.map(({ score }) => score))),
  );
  return (byClause[0] ?? []).map(({ evidence: item, units }, place) => ({
    evidence: item,
    units: units.map((unit, at) => {
      const shares = byClause.map((passages, clause) => (passages[place]?.units[at]?.score ?? 0) / (tops[clause] || 1));
      const score = Math.max(...shares);
      return { ...unit, score, clause: shares.indexOf(score) };
    }),
  }));
}

/** The parts of the evidence that answer the question, best first, none repeating another. */
export function findExcerpts(question: string, evidence: readonly LabelledEvidence[]): Excerpt[] {
  const breadth = breadthOf(question);
  const ranked = scoreByClause(question, evidence)
    .flatMap((passage) => passage.units.map((unit) => [unit, passage] as const))
    .sort(([a], [b]) => b.score - a.score);
  const floor = SHARE_OF_THE_BEST[breadth];
  const excerpts: Excerpt[] = [];
  const used = new Set<Unit>();

  for (const [core, { evidence: item, units }] of ranked) {
    const isNewSource = excerpts.every((excerpt) => excerpt.evidence.source.uri !== item.source.uri);
    if (used.has(core) || (core.score < floor && !isNewSource)) continue;
    const isCaption = isFragment(core) && units.some(({ header, start }) => header && start > core.start);
    if (isCaption) continue;
    if (core.header && excerpts.some((excerpt) => excerpt.evidence === item && excerpt.units[0]?.header)) continue;
    if ([...used].some((earlier) => repeats(core, earlier))) continue;

    const around = core.header ? rowsLike(core, units) : sentencesAround(core, units, breadth === "broad");
    const fresh = around.filter((unit) => !used.has(unit));
    const before = units.findLast(({ start }) => start < (fresh[0]?.start ?? 0));
    const goesOn = !core.header && (before?.block === core.block || fresh.length < around.length);
    const continued = excerpts.find((excerpt) => goesOn && excerpt.units.at(-1) === before);
    if (continued) continued.units.push(...fresh);
    else
      excerpts.push({
        evidence: item,
        units: fresh,
        core: core.header ? 0 : fresh.indexOf(core),
        score: core.score,
        clause: core.clause,
      });
    for (const unit of fresh) used.add(unit);
  }
  return excerpts;
}
