import { type Command, Option } from "commander";
import { budgetFlags, type Flags, languageFlag, modelFlags, outputFlags, sourceFlags, withFlags } from "../flags.ts";

export function addCheckCommand(program: Command): void {
  withFlags(
    program
      .command("check")
      .description("check a text against --docs, the pages that it cites, or a search")
      .argument("<file>", "Markdown, plain text, Word, PDF, HTML, PPTX or EML, or - to read it from stdin"),
    sourceFlags(),
    modelFlags(),
    languageFlag(),
    new Option("--strict", "also exit with 3 when a fact could not be confirmed"),
    budgetFlags(),
    outputFlags(),
  ).action(async (file: string, flags: Flags) => (await import("../check/run.ts")).runCheck(file, flags));
}
