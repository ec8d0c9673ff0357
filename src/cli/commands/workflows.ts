import { type Command, Option } from "commander";
import { DEPTHS, ENGINES, WORKFLOWS, type WorkflowName } from "../../core/choices.ts";
import {
  budgetFlags,
  dataFlag,
  type Flags,
  languageFlag,
  modelFlags,
  oneOf,
  outputFlags,
  positiveInteger,
  readFlags,
  setting,
  sourceFlags,
  type WorkflowFlags,
  withFlags,
} from "../flags.ts";
import { print } from "../terminal.ts";

const approve = (): Option => new Option("--approve", "pause for approval of the plan");
const revise = (): Option => new Option("--revise", "with --after: deliver that run's report again, changed as asked");

const COMMANDS = {
  research: {
    input: "question",
    does: "plan, research in parallel, reflect, and write a cited report",
    bound: "rounds of research (default: 2; 1 at --depth quick)",
    flags: () => [
      setting("--depth <name>", "how far it goes and how much it writes (default: standard)").choices(DEPTHS),
      approve(),
      revise(),
    ],
  },
  analyze: {
    input: "request",
    does: "find or read data, compute, and write CSV, charts and a report",
    bound: "tries at each stage (default: 3)",
    flags: () => [
      dataFlag(),
      ...readFlags(),
      new Option("--sql <query>", "run this query rather than a model's"),
      new Option("--engine <name>", "the language that a model computes in (default: sql)").choices(ENGINES),
      new Option("--unsandboxed", "let generated Python run where there is no sandbox"),
      approve(),
      revise(),
    ],
  },
  solve: {
    input: "task",
    does: "plan steps, run them with tools, and replan",
    bound: "steps (default: 12)",
    flags: () => [dataFlag(), ...readFlags(), approve()],
  },
  write: { input: "task", does: "draft, critique and revise", bound: "drafts (default: 3)", flags: () => [approve()] },
  ask: { input: "question", does: "give a short answer, reviewed first", bound: "tries (default: 3)", flags: () => [] },
};

export function addWorkflowCommands(program: Command): void {
  for (const [name, { input, does, bound, flags }] of Object.entries(COMMANDS)) {
    withFlags(
      program.command(name).description(does).argument(`[${input}...]`, `the ${input}, or - to read it from stdin`),
      sourceFlags(),
      flags(),
      modelFlags(),
      new Option("--rounds <n>", `most ${bound}`).argParser(positiveInteger),
      languageFlag(),
      new Option("--instructions <text>", "audience, length, outline or perspectives"),
      new Option("--strict", "also remove factual sentences that could not be confirmed"),
      new Option("--after <id>", "follow up on an earlier run"),
      new Option("--batch <file>", `one ${input} a line, run in parallel`),
      new Option("--concurrency <n>", "runs at once in a batch").argParser(positiveInteger).default(8),
      budgetFlags(),
      outputFlags(),
    ).action(async (words: string[], given: WorkflowFlags) => {
      const { runWorkflow } = await import("../run-workflow.ts");
      await runWorkflow(name as keyof typeof COMMANDS, words.join(" "), given);
    });
  }
}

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

export function addGraphCommand(program: Command): void {
  program
    .command("graph")
    .description("print a workflow's graph as Mermaid")
    .argument("<workflow>", oneOf(WORKFLOWS))
    .action(async (name: WorkflowName) => {
      const { toMermaid, shapeOf } = await import("../../workflows/shape.ts");
      print(toMermaid(await shapeOf(name)));
    });
}
