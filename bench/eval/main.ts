import { join } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";
import { messageOf, UratoriError } from "../../src/core/errors.ts";
import { ModelSetting } from "../../src/models/settings.ts";
import { type Evaluation, evaluate } from "./evaluate.ts";
import { type Row, TABLES } from "./records.ts";
import { SYSTEMS } from "./trials.ts";

function json<T>(schema: z.ZodType<T>): (text: string) => T {
  return (text) => {
    try {
      return schema.parse(JSON.parse(text));
    } catch (error) {
      throw new InvalidArgumentError(error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error));
    }
  };
}

function progress({ table, set, id, system, withheld, seconds, failure }: Row): void {
  const trial = [table, set, id, system, withheld && "withheld"].filter(Boolean).join(" ");
  console.error(`${trial}: ${seconds.toFixed(1)} s${failure ? `, failed: ${failure}` : ""}`);
}

const flags = new Command("npm run eval --")
  .description("Scores Uratori and a plain baseline on labelled data. Run it again to continue.")
  .requiredOption("--data <dir>", "the data, laid out as in docs/evaluation.md")
  .requiredOption("--model <provider/name>", "the model for every system, or none")
  .addOption(new Option("--tables <names...>", "what to score").choices(TABLES).default(TABLES, "all"))
  .addOption(new Option("--systems <names...>", "only these").choices([...new Set(Object.values(SYSTEMS).flat())]))
  .option("--sets <names...>", "only these folders of the data")
  .option("-n, --n <count>", "cases from each set", json(z.int().positive()), 20)
  .option("--seed <number>", "chooses the sample", json(z.int()), 1)
  .option("--results <dir>", "where results are kept (default: output/eval/MODEL)")
  .option("--minutes <number>", "start no case after this long; 0 only prints the tables", json(z.number().min(0)))
  .option("--concurrency <count>", "cases at once", json(z.int().positive()), 1)
  .option("--model-setting <json>", "the model's entry in modelSettings", json(ModelSetting))
  .option("--retry-failed", "run failed trials again")
  .parse()
  .opts<Omit<Evaluation, "results"> & { results?: string }>();

const interrupt = new AbortController();
for (const name of ["SIGINT", "SIGTERM"]) process.on(name, () => interrupt.abort());
const results = flags.results ?? join("output", "eval", flags.model.replace(/[^\w.-]+/g, "-"));
try {
  console.log(await evaluate({ ...flags, results, signal: interrupt.signal, onTrial: progress }));
  console.error(`Results: ${results}`);
  if (interrupt.signal.aborted) process.exitCode = 130;
} catch (error) {
  if (!(error instanceof UratoriError)) throw error;
  console.error(`${error.message}\n${error.hint}`);
  process.exitCode = 2;
}
