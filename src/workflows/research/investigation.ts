import type { Model } from "../../core/model.ts";
import type { Passage } from "../../core/passage.ts";
import { presentEvidence } from "../../evidence/present.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import { gather, identityOf, keep } from "../kit/gathering.ts";
import { retrieve } from "../kit/retrieval.ts";
import { byModelOr } from "../kit/stand-in.ts";
import { branchOf, type Job } from "../kit/workflow.ts";
import { effortOf } from "./depth.ts";
import { LastTurn, ResearcherTurn, turnPrompt } from "./prompts/researcher.ts";
import { roomForCollection, roomForEvidence, roomForTurn, tokensOf, wholeCollection, within } from "./reading.ts";
import type { Assignment } from "./state.ts";
import { newQueries } from "./subtopics.ts";

const MOST_SELECTED_BY_CODE = 8;
const MOST_READ_AROUND = 3;
const NEIGHBOURS = 2;
/** Of the room for evidence. The rest is left for what the reviewer finds missing. */
const FIRST_ROUND_SHARE = 0.75;

/** The items that a model names by label, in its order. It can add nothing: no text, and no address to fetch. */
export function named<Item extends { label: string }>(ids: readonly string[], items: readonly Item[]): Item[] {
  const labels = new Set(ids.join(" ").match(/\bE\d+\b/g));
  return [...labels].flatMap((label) => items.filter((item) => item.label === label));
}

/** One researcher's searching and reading. What it has found stays here, however it ends. */
export class Investigation {
  readonly evidence: string[] = [];
  readonly notes: string[] = [];
  readonly queries: string[];
  readAll = false;
  readonly #assignment: Assignment;
  readonly #job: Job;
  readonly #researchers: number;
  readonly #turns: number;
  /** What the run has already, and what this researcher has been shown. */
  readonly #seen: Set<string>;
  /** In tokens, for what it keeps. */
  #room: number;

  constructor(assignment: Assignment, job: Job) {
    const { turns, rounds } = effortOf(job.run.request);
    const isFirst = assignment.round === 1;
    const share = rounds === 1 ? 1 : isFirst ? FIRST_ROUND_SHARE : (1 - FIRST_ROUND_SHARE) / (rounds - 1);
    this.queries = [...assignment.queries];
    this.#assignment = assignment;
    this.#job = job;
    this.#researchers = 1 + (assignment.others?.length ?? 0);
    this.#turns = isFirst ? turns.first : turns.later;
    this.#seen = new Set(job.run.ledger.label(assignment.known).map(identityOf));
    this.#room = (roomForEvidence(job) * share) / this.#researchers;
  }

  async carryOut(): Promise<void> {
    if (this.#turns === 0) return this.#selectByCode();
    return byModelOr(
      this.#job,
      "researcher",
      (model) => this.#readInTurns(model),
      () => (this.evidence.length > 0 ? undefined : this.#selectByCode()),
    );
  }

  async #selectByCode(): Promise<void> {
    const job = branchOf(this.#job, "code");
    const isQuick = this.#turns === 0 && job.models.writer !== undefined;
    const whole = isQuick ? await wholeCollection(job, roomForEvidence(job)) : undefined;
    if (whole) {
      this.evidence.push(...(await keep(job.run, this.#unseen(whole))));
      return;
    }
    const { evidence } = await retrieve(job, this.queries, this.#assignment.known, MOST_SELECTED_BY_CODE);
    const found = job.run.ledger.label(evidence);
    this.evidence.push(...(job.models.writer ? within(this.#room, found) : found).map(({ hash }) => hash));
  }

  async #readInTurns(model: Model): Promise<void> {
    const whole = await wholeCollection(this.#job, roomForCollection(this.#job, this.#researchers));
    if (whole) {
      await this.#read(model, this.#job, this.#unseen(whole), true);
      this.readAll = true;
      return;
    }
    const room = roomForTurn(this.#job, this.#researchers * this.#turns);
    let [queries, neighbours]: [string[], Passage[]] = [this.queries, []];
    for (let turn = 1; turn <= this.#turns && this.#room > 0; turn++) {
      const job = branchOf(this.#job, `turn${turn}`);
      const offered = within(room, this.#unseen([...neighbours, ...(await gather(job, queries))]));
      const isLast = turn === this.#turns;
      // With nothing to read, a researcher who has turns left may still know better words to search for.
      if (offered.length === 0 && (isLast || turn > 1)) return;
      const { readAround, leads } = await this.#read(model, job, offered, isLast);
      neighbours = await this.#around(job, readAround);
      if (isLast) return this.#keep(this.#unseen(neighbours));
      queries = newQueries(leads, this.queries);
      this.queries.push(...queries);
    }
  }

  /** Shows the model passages, whole, and keeps those that it picks. */
  async #read(
    model: Model,
    job: Job,
    passages: readonly Passage[],
    isLast: boolean,
  ): Promise<{ readAround: Passage[]; leads: string[] }> {
    if (passages.length === 0 && isLast) return { readAround: [], leads: [] };
    const offered = passages.map((passage, index) => ({ ...passage, label: `E${index + 1}` }));
    for (const passage of passages) this.#seen.add(identityOf(passage));
    const soFar = { notes: this.notes, queries: this.queries, kept: this.evidence.length, isLast };
    const prompt = turnPrompt(this.#assignment, job, offered.map(presentEvidence), soFar);
    const reply = await model.structured<ResearcherTurn>(job.run, prompt, isLast ? LastTurn : ResearcherTurn);
    // Its labels are this turn's own, and would mislead whoever reads the notes.
    this.notes.push(stripCitations(reply.notes).trim());
    await this.#keep(named(reply.evidence, offered));
    return { readAround: named(reply.readAround, offered).slice(0, MOST_READ_AROUND), leads: reply.queries ?? [] };
  }

  async #around({ run, sources }: Job, passages: readonly Passage[]): Promise<Passage[]> {
    const stretches = passages.map((passage, index) =>
      sources?.around(run.branch(`around${index}`), passage, NEIGHBOURS),
    );
    return (await Promise.all(stretches)).flatMap((stretch) => stretch ?? []);
  }

  async #keep(passages: readonly Passage[]): Promise<void> {
    const kept = this.#room > 0 ? within(this.#room, passages) : [];
    this.#room -= tokensOf(kept);
    this.evidence.push(...(await keep(this.#job.run, kept)));
  }

  #unseen(passages: readonly Passage[]): Passage[] {
    const distinct = new Map(passages.map((passage) => [identityOf(passage), passage]));
    return [...distinct].flatMap(([identity, passage]) => (this.#seen.has(identity) ? [] : [passage]));
  }
}
