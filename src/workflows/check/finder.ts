import { BudgetError, SourceError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { LabelledEvidence, Passage } from "../../core/passage.ts";
import type { Notice } from "../../core/result.ts";
import type { Hit } from "../../core/sources.ts";
import { candidatesAmong, orderByWords } from "../../search/relevance/words.ts";
import { leansBack } from "../../text/discourse.ts";
import { queryTerms, termsOf } from "../../text/terms.ts";
import type { Statement } from "../../verify/types.ts";
import { passagesNamedBy } from "../../verify/values/check-values.ts";
import { plain, scanFigures } from "../../verify/values/scan.ts";
import { verifyStatement } from "../../verify/verify.ts";
import type { Job } from "../kit/workflow.ts";
import { notSearched, pageUnreadable } from "./messages.ts";
import type { CitingStatement } from "./subjects.ts";

interface Passages {
  passages: Passage[];
  hindrance?: Notice;
}

const HITS = { first: 6, wider: 30 };
/** Passages kept beside those that the rules quote, for the judge. */
const NEAREST = 3;
/** So few passages are all given to whoever reads the meaning. */
const FEW = 5;
const MOST_WEB_SEARCHES = 100;
const SHORT_STATEMENT = 40;
const SCALES = [1, 1e3, 1e4, 1e6, 1e8, 1e9, 1e12];

function queryFor({ text, context }: Statement): string {
  const leansOnContext = text.length < SHORT_STATEMENT || leansBack(text);
  return `${plain(text)} ${leansOnContext ? context : ""}`.replace(/\s+/g, " ").trim();
}

/** A source may write 46億2,000万 as 4.62 billion or 4,620 million, which share no term with it. */
function otherSpellings({ text }: Statement): string[] {
  return scanFigures(plain(text)).flatMap((figure) => {
    if (figure.kind === "period") return figure.year ? [String(figure.year)] : [];
    return SCALES.filter((scale) => figure.value >= scale).map((scale) =>
      String(Number((figure.value / scale).toPrecision(12))),
    );
  });
}

/** The nearest passages, and any of the next that has a word of the statement which those lack, such as a name. */
function covering({ text }: Statement, ranked: readonly Passage[]): Passage[] {
  let wanted = [...queryTerms(text)].flatMap(([term, weight]) => (weight >= 1 ? term : []));
  const adding = ranked.filter((passage, at) => {
    const held = new Set(termsOf(passage.text));
    const before = wanted.length;
    wanted = wanted.filter((term) => !held.has(term));
    return at < NEAREST || wanted.length < before;
  });
  return adding.slice(0, FEW);
}

function isExpected(error: unknown): error is SourceError | BudgetError {
  return error instanceof SourceError || error instanceof BudgetError;
}

/** Finds the passages that bear on each statement of one text. */
export class Finder {
  readonly #job: Job;
  /** One object for each passage, so that the rules read it once however often it is found. */
  readonly #items = new Map<string, LabelledEvidence>();
  readonly #pages = new Map<string, Passages>();
  #everything: Passage[] | undefined;

  constructor(job: Job) {
    this.#job = job;
  }

  /** A few passages need no search, which would miss one in another language. */
  async readIfFew(): Promise<void> {
    const { run, web, sources } = this.#job;
    if (!sources || web.services.length > 0) return;
    const branch = run.branch("everything");
    if ((await sources.size(branch)).passages <= FEW) this.#everything = await sources.readAll(branch);
  }

  /** Reads the pages that the text cites. With documents and no search, the web is left out. */
  async readCited(subjects: readonly CitingStatement[]): Promise<void> {
    const { run, web, sources } = this.#job;
    if (sources && web.services.length === 0) return;
    const read = async (url: string, index: number): Promise<[string, Passages]> => {
      try {
        const page = await web.read(run.branch(`page${index}`), url);
        run.ledger.addTables(page.tables ?? []);
        return [url, page];
      } catch (error) {
        if (!isExpected(error)) throw error;
        const { lang } = run.request;
        return [url, { passages: [], hindrance: pageUnreadable.notice(lang, { url, cause: reword(error, lang) }) }];
      }
    };
    const urls = [...new Set(subjects.flatMap(({ pages, pagesNearby }) => [...pages, ...pagesNearby]))];
    for (const [url, page] of await Promise.all(urls.map(read))) this.#pages.set(url, page);
  }

  hasRead(url: string): boolean {
    return this.#pages.has(url) && !this.#pages.get(url)?.hindrance;
  }

  /** In the pages that it cites; or else in those that the text cites elsewhere, and then by a search. */
  async find({ statement, pages, pagesNearby }: CitingStatement, index: number): Promise<Passages> {
    const cited = pages.flatMap((url) => this.#pages.get(url) ?? []);
    if (cited.length > 0) {
      const { passages } = this.#choose(
        statement,
        cited.flatMap((page) => page.passages),
      );
      return { passages, hindrance: cited.find((page) => page.hindrance)?.hindrance };
    }
    const all = [...this.#pages.values()].flatMap((page) => page.passages);
    const nearby = this.#choose(statement, this.#ranked(statement, all).slice(0, HITS.wider));
    if (nearby.isSettled) return { passages: nearby.passages };
    const hindrance = pagesNearby.map((url) => this.#pages.get(url)?.hindrance).find(Boolean);
    if (!this.#job.sources) return { passages: nearby.passages, hindrance };
    try {
      return { hindrance, ...(await this.#search(statement, index, nearby.passages)) };
    } catch (error) {
      if (!isExpected(error)) throw error;
      return { passages: nearby.passages, hindrance: reword(error, this.#job.run.request.lang) };
    }
  }

  async #search(statement: Statement, index: number, known: Passage[]): Promise<Passages> {
    const { run, web, sources } = this.#job;
    const isOnline = web.services.length > 0;
    if (isOnline && index >= MOST_WEB_SEARCHES) {
      return { passages: known, hindrance: notSearched.notice(run.request.lang, { most: MOST_WEB_SEARCHES }) };
    }
    if (!isOnline && this.#everything) return { passages: this.#choose(statement, this.#everything).passages };
    const branch = run.branch(`claim${index}`);
    const search = async (query: string, top: number, by: "words" | "meaning" = "words"): Promise<Hit[]> =>
      query && sources ? sources.search(branch, query, top, { by }) : [];

    const query = queryFor(statement);
    const hits = await search(query, isOnline ? HITS.wider : HITS.first);
    const first = this.#choose(statement, [...hits, ...known]);
    if (first.isSettled || isOnline) return { passages: first.passages };
    const wider = await search([query, ...otherSpellings(statement)].join(" "), HITS.wider);
    const second = this.#choose(statement, [...hits, ...wider, ...known]);
    if (second.isSettled || hits.some(({ fit }) => fit !== "unrelated")) return { passages: second.passages };

    // Other words, or another language. Only now is an encoder worth its time.
    const alike = await search(query, NEAREST, "meaning");
    const third = this.#choose(statement, [...alike, ...hits, ...wider, ...known]);
    return { passages: [...new Set([...third.passages, ...alike.map((one) => this.#itemOf(one))])] };
  }

  #ranked(statement: Statement, passages: Passage[]): Passage[] {
    const query = queryFor(statement);
    return orderByWords(query, [candidatesAmong(passages, queryTerms(query))]).filter(({ score }) => score > 0);
  }

  #itemOf({ source, text, locator, heading, table }: Passage): LabelledEvidence {
    const label = [source.uri, locator, heading, text].join("\n");
    const item = this.#items.get(label) ?? { source, text, locator, heading, table, kind: "passage", hash: "", label };
    this.#items.set(label, item);
    return item;
  }

  /** Of many passages, those that the rules quote and the nearest few. */
  #choose(statement: Statement, passages: Passage[]): { isSettled: boolean; passages: Passage[] } {
    if (passages.length === 0) return { isSettled: false, passages };
    const itemsOf = (some: Passage[]): LabelledEvidence[] => [...new Set(some.map((one) => this.#itemOf(one)))];
    const grounds = { links: statement.links, input: "", lang: "en", tables: this.#job.run.ledger.table };
    const rows = passagesNamedBy(statement, { ...grounds, evidence: itemsOf(passages) });
    const evidence = itemsOf([...rows, ...passages]);
    const { status, values, quotes } = verifyStatement(statement, { ...grounds, evidence });
    const quoted = evidence.filter(({ label }) => quotes.some((quote) => quote.label === label));
    const nearest = passages.length <= FEW ? passages : covering(statement, this.#ranked(statement, passages));
    // Where its figures were found, more passages would not help whoever reads its meaning.
    const isSettled = status === "supported" || (values.outcome === "proved" && values.figures.length > 0);
    return { isSettled, passages: status === "supported" ? quoted : itemsOf([...quoted, ...nearest]) };
  }
}
