import pLimit from "p-limit";
import type { Claim, Notice } from "../../core/result.ts";
import { withMarksBlanked } from "../../core/standing.ts";
import { giveWay, mapInTurns } from "../../core/waiting.ts";
import { checkLinks } from "../../verify/links.ts";
import { conclusionOf, weigh } from "../../verify/ruling.ts";
import { isAssertion, isProse } from "../../verify/statements/kind.ts";
import { splitStatementsInTurns } from "../../verify/statements/statements.ts";
import type { Check, Grounds, Ruling, Statement } from "../../verify/types.ts";
import { plain, scanFigures } from "../../verify/values/scan.ts";
import { groundsOf } from "../grounding/ground.ts";
import { readMeaning } from "../grounding/reading.ts";
import { References } from "../grounding/references.ts";
import { checkAgainst, evidenceFor } from "../grounding/rules.ts";
import { keep } from "../kit/gathering.ts";
import type { Job } from "../kit/workflow.ts";
import { Finder } from "./finder.ts";
import { linkUnread, maybeTranslated, sourceUnread } from "./messages.ts";
import type { CheckState, CheckUpdate, Found } from "./state.ts";
import { type CitingStatement, subjectsOf } from "./subjects.ts";

const SEARCHES_AT_ONCE = 4;

/** A heading, header or caption says something checkable only through its figures. */
function isCheckable(statement: Statement): boolean {
  const text = plain(statement.text);
  return isProse(statement) ? /\p{L}|\p{N}/u.test(text) : scanFigures(text).length > 0;
}

export async function split(_: CheckState, { run }: Job): Promise<CheckUpdate> {
  const { input } = run.request;
  const statements = await splitStatementsInTurns(withMarksBlanked(input), run.signal);
  return { subjects: subjectsOf(input, statements).filter(({ statement }) => isCheckable(statement)) };
}

export async function find({ subjects }: CheckState, job: Job): Promise<CheckUpdate> {
  const { run } = job;
  const finder = new Finder(job);
  const [skipped = []] = await Promise.all([job.sources?.open(run.branch("open")), finder.readCited(subjects)]);
  await finder.readIfFew();
  const unread = skipped.map((cause) => sourceUnread.notice(run.request.lang, { cause }));
  const results = await pLimit(SEARCHES_AT_ONCE).map(subjects, async (subject, index) => {
    // Local searches never wait, so this is where a cancellation is heard.
    await giveWay();
    run.signal.throwIfAborted();
    return finder.find(subject, index);
  });

  const evidence = await keep(
    run,
    results.flatMap(({ passages }) => passages),
  );
  let next = 0;
  const found = results.map(({ passages, hindrance = unread[0] }, index): Found => {
    next += passages.length;
    const linksRead = subjects[index]?.pages.every((page) => finder.hasRead(page)) ?? false;
    return { evidence: evidence.slice(next - passages.length, next), hindrance, linksRead };
  });
  const hindrances = [...unread, ...results.flatMap(({ hindrance }) => hindrance ?? [])];
  for (const notice of new Map(hindrances.map((one) => [one.message, one])).values()) run.gap(notice);
  return { evidence, found };
}

/** A link that was not followed proves nothing against the text, but neither can the sentence be vouched for. */
function linksOf({ links }: Statement, { linksRead }: Found, grounds: Grounds): Check {
  const unknown = linksRead ? [] : links.filter((link) => checkLinks([link], grounds).outcome === "refuted");
  const problems = unknown.map((address) => linkUnread.notice(grounds.lang, { address }));
  return { outcome: unknown.length > 0 ? "open" : "proved", problems };
}

/** That something was not found refutes it only if every source could be read, and a translation be recognised. */
function withBenefitOfDoubt(ruling: Ruling, hindrance: Notice | undefined, lang: string): Ruling {
  const doubted = <Part extends Check>(part: Part, why: Notice): Part => ({
    ...part,
    outcome: "open",
    problems: [why, ...part.problems],
  });
  let { values, quotations, meaning } = ruling;
  if (hindrance && values.outcome === "refuted" && values.unbound) {
    const figures = values.figures.map(({ expected, ...one }) =>
      one.status === "refuted" ? { ...one, status: "open" as const } : one,
    );
    values = { ...doubted(values, hindrance), figures };
  }
  if (hindrance && quotations.outcome === "refuted") quotations = doubted(quotations, hindrance);
  if (hindrance && meaning.outcome === "open") meaning = doubted(meaning, hindrance);
  if (quotations.outcome === "refuted" && quotations.unbound && meaning.readBy !== "judge") {
    quotations = doubted(quotations, maybeTranslated.notice(lang, {}));
  }
  return weigh({ ...ruling, values, quotations, meaning });
}

export async function verify({ subjects, found, ...state }: CheckState, job: Job): Promise<CheckUpdate> {
  const { run } = job;
  const evidence = run.ledger.label(state.evidence);
  // The input is the very text in question, so it is a source of nothing.
  const grounds = { ...groundsOf(run, { evidence }), input: "" };
  const labels = new Map(evidence.map(({ hash, label }) => [hash, label]));
  const ruled = await mapInTurns(subjects, run.signal, ({ statement }, index) =>
    checkAgainst(
      { ...statement, cites: [] },
      // Its links are the author's citations, and are weighed below.
      { ...grounds, links: statement.links },
      (found[index]?.evidence ?? []).flatMap((hash) => labels.get(hash) ?? []),
    ),
  );

  const references = new References(evidence, grounds.lang);
  const claims: Claim[] = [];
  for (const [index, read] of (await readMeaning(job, ruled, grounds, "own")).entries()) {
    await giveWay();
    const [{ statement }, own] = [subjects[index] as CitingStatement, found[index] as Found];
    const links = linksOf(statement, own, { ...grounds, evidence: evidenceFor(read, grounds) });
    const ruling = withBenefitOfDoubt({ ...read.ruling, links }, own.hindrance, grounds.lang);
    // A table's header whose years were found is neither a confirmed fact nor an opinion.
    if (!isProse(statement) && !isAssertion(statement) && ruling.status === "unchecked") continue;
    const { text, span } = statement;
    const citations = ruling.quotes.flatMap((quote) => references.cite(quote));
    claims.push({ id: `C${claims.length + 1}`, text, span, ...conclusionOf(ruling), evidence: citations });
  }
  const isFound = evidence.length > 0 || claims.every(({ kind }) => kind === "opinion");
  return { outcome: { found: isFound, text: run.request.input, claims, sources: references.sources() } };
}
