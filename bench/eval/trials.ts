import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { UratoriError, UsageError } from "../../src/core/errors.ts";
import type { Result } from "../../src/core/result.ts";
import { interleave } from "../../src/workflows/kit/gathering.ts";
import { looseRun } from "../../test/support/run.ts";
import { ask, type Reply, research } from "./baseline.ts";
import { DataQuestion, LabelledClaim, Question, readLines, shuffled } from "./data.ts";
import type { Lane } from "./lane.ts";
import { type Label, type Outcome, outcomeOf, type TableName } from "./records.ts";
import { isScorable, scoreAnswer } from "./scoring/answers.ts";
import { scoreFigures } from "./scoring/figures.ts";
import { scoreValues } from "./scoring/values.ts";

export interface Sample {
  data: string;
  model: string;
  /** Cases from each set. */
  n: number;
  seed: number;
  sets?: string[];
  systems?: string[];
}

/** One system on one case. */
export interface Trial {
  label: Label;
  run(lane: Lane, signal: AbortSignal): Promise<Outcome>;
}

/** The trials of every system on one input. */
export type Case = Trial[];

interface Setting {
  model: string;
  docs: string[];
  signal: AbortSignal;
}
type Answering = "ask" | "research";

/** The first of each table needs no model. */
export const SYSTEMS = {
  ask: ["no-model", "baseline", "uratori"],
  research: ["no-model", "baseline", "uratori"],
  check: ["rules", "judge"],
  analyze: ["no-model", "sql", "python"],
} satisfies Record<TableName, string[]>;

function systemsOf(table: TableName, { model, systems }: Sample): Pick<Label, "table" | "system" | "model">[] {
  return SYSTEMS[table]
    .map((system, index) => ({ table, system, model: index === 0 ? "none" : model }))
    .filter(({ system }, index) => (index === 0 || model !== "none") && (systems?.includes(system) ?? true));
}

function setsWith(file: string, { data, sets }: Sample): string[] {
  return readdirSync(data)
    .sort()
    .filter((set) => existsSync(join(data, set, file)) && (sets?.includes(set) ?? true));
}

async function byProduct(kind: Answering, item: Question, { agent }: Lane, setting: Setting): Promise<Outcome> {
  const began = performance.now();
  const result = await agent[kind](item.question, setting).result;
  const outcome = outcomeOf(result, began);
  const { text, claims, status } = result;
  const read = (await agent.runs.evidence(result.id)).flatMap(({ source, text }) => [source.title, text]);
  const calculations = claims.flatMap(({ calculation }) => calculation ?? []);
  return {
    ...outcome,
    ...scoreAnswer(kind, { text, declined: status === "no_evidence" }, item.answers),
    ...scoreFigures(text, [item.question, ...read], calculations),
    sentences: claims.length,
    removed: claims.filter(({ span }) => span === null).map((claim) => claim.text),
  };
}

async function byBaseline(kind: Answering, item: Question, { parts }: Lane, setting: Setting): Promise<Outcome> {
  const began = performance.now();
  const { request, supplies } = parts.prepare(kind, item.question, setting);
  const { models, sources } = await supplies.prepare(request);
  if (!models.writer || !sources) throw new Error("The baseline needs a model and documents");
  const { run, charges } = looseRun(request, setting.signal);
  await sources.open(run);
  const reply: Reply & { failure?: string } = await { ask, research }
    [kind]({
      run,
      model: models.writer,
      sources,
    })
    .catch((error) => {
      if (!(error instanceof UratoriError)) throw error;
      return { text: "", declined: false, read: [], failure: error.message };
    });
  return {
    seconds: (performance.now() - began) / 1000,
    calls: charges.length,
    inputTokens: charges.reduce((sum, charge) => sum + charge.inputTokens, 0),
    outputTokens: charges.reduce((sum, charge) => sum + charge.outputTokens, 0),
    failure: reply.failure,
    text: reply.text,
    ...scoreAnswer(kind, reply, item.answers),
    ...scoreFigures(reply.text, [item.question, request.today, ...reply.read]),
  };
}

function questionCases(kind: Answering, sample: Sample): Case[] {
  const bySet = setsWith("docs", sample).map((set) => {
    const folder = join(sample.data, set, "docs");
    const all = readLines(join(sample.data, set, "questions.jsonl"), Question);
    const scorable = all.filter(({ question, answers }) => isScorable(question, answers));
    return shuffled(scorable, sample.seed)
      .slice(0, sample.n)
      .map((item): Case => {
        const absent = item.docs.find((name) => !existsSync(join(folder, name)));
        if (absent) {
          const hint = "A question's docs are names of files in its set's docs folder.";
          throw new UsageError("bad_line", `Question ${item.id} names ${absent}, which is not in ${folder}.`, hint);
        }
        return [false, true].flatMap((withheld) =>
          systemsOf(kind, sample).map((system) => ({
            label: { ...system, set, id: item.id, withheld, input: item.question, expected: item.answers },
            async run(lane, signal): Promise<Outcome> {
              const docs = [await lane.corpus(set, folder, withheld ? item.docs : [])];
              const answer = system.system === "baseline" ? byBaseline : byProduct;
              return answer(kind, item, lane, { model: system.model, docs, signal });
            },
          })),
        );
      });
  });
  return interleave(bySet);
}

function verdictOf({ claims }: Result): Outcome["verdict"] {
  if (claims.some(({ status }) => status === "unsupported")) return "unsupported";
  return claims.length > 0 && claims.every(({ status }) => status === "supported") ? "supported" : "unchecked";
}

function claimCases(sample: Sample): Case[] {
  const bySet = ["claims", "figures"].flatMap((name) =>
    setsWith(`${name}.jsonl`, sample).map((set) => {
      const all = shuffled(readLines(join(sample.data, set, `${name}.jsonl`), LabelledClaim), sample.seed);
      return interleave([true, false].map((label) => all.filter(({ supported }) => supported === label)))
        .slice(0, sample.n)
        .map(
          ({ id, claim, source, supported, origin }): Case =>
            systemsOf("check", sample).map((system) => ({
              label: { ...system, set, id, group: origin, input: claim, expected: supported },
              async run({ agent }, signal): Promise<Outcome> {
                const began = performance.now();
                const docs = [{ title: "Source", text: source }];
                const result = await agent.check(claim, { model: system.model, docs, signal }).result;
                const text = result.claims.flatMap(({ problems }) => problems.map(({ message }) => message)).join("\n");
                return { ...outcomeOf(result, began), text, verdict: verdictOf(result) };
              },
            })),
        );
    }),
  );
  return interleave(bySet);
}

function analysisCases(sample: Sample): Case[] {
  const bySet = setsWith("tables", sample).map((set) =>
    shuffled(readLines(join(sample.data, set, "questions.jsonl"), DataQuestion), sample.seed)
      .slice(0, sample.n)
      .map(({ id, question, constraints, format, table, level, answers }): Case => {
        const expected = answers.map(([name, value]) => `${name}=${value}`);
        return systemsOf("analyze", sample).map((system) => ({
          label: { ...system, set, id, group: level, input: question, expected },
          async run({ agent }, signal): Promise<Outcome> {
            const began = performance.now();
            // Matching by rules reads every word as part of the request, so it gets the question alone.
            const request = system.model === "none" ? question : `${question}\n\n${constraints}\n\nReport:\n${format}`;
            const result = await agent.analyze(request, {
              model: system.model,
              data: [join(sample.data, set, "tables", table)],
              engine: system.system === "python" ? "python" : "sql",
              signal,
            }).result;
            const values = scoreValues(result.text, answers);
            return { ...outcomeOf(result, began), values, right: values.every(Boolean) };
          },
        }));
      }),
  );
  return interleave(bySet);
}

/** A table's cases, the sets taking turns, so that stopping early leaves an even sample. */
export function casesOf(table: TableName, sample: Sample): Case[] {
  if (table === "check") return claimCases(sample);
  return table === "analyze" ? analysisCases(sample) : questionCases(table, sample);
}
