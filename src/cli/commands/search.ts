import { type Command, Option } from "commander";
import { positiveInteger, sourceFlags, withFlags } from "../flags.ts";
import type { SearchFlags } from "../run-search.ts";

export function addSearchCommand(program: Command): void {
  withFlags(
    program
      .command("search")
      .description("show the passages that a search of the sources finds")
      .argument("[query...]", "the query, or - to read it from stdin"),
    sourceFlags(),
    new Option("--top <n>", "how many passages (default: 10)").argParser(positiveInteger),
    new Option("--full", "print whole passages, not only their best lines"),
    new Option("--json", "print the hits as JSON"),
  ).action(async (words: string[], flags: SearchFlags) => (await import("../run-search.ts")).runSearch(words, flags));
}
