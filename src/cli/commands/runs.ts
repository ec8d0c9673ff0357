import { type Command, InvalidArgumentError, Option } from "commander";
import { FORMATS } from "../../core/choices.ts";
import { budgetFlags, count, modelFlags, outputFlags, positiveInteger, repeated, withFlags } from "../flags.ts";

const ID = "a run's id, or the start of it";
const UNIT_DAYS: Record<string, number> = { h: 1 / 24, d: 1, w: 7 };

function days(value: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?)([hdw]?)$/.exec(value) ?? [];
  if (!amount) throw new InvalidArgumentError("Give a number of days, or an age such as 12h, 30d or 8w.");
  return Number(amount) * (UNIT_DAYS[unit ?? ""] ?? 1);
}

const actions = (): Promise<typeof import("../runs/actions.ts")> => import("../runs/actions.ts");

export function addRunsCommands(program: Command): void {
  const runs = program
    .command("runs")
    .description("list, show, resume, verify, compare, export and prune earlier runs");
  const command = (name: string, does: string): Command =>
    runs.command(name).description(does).option("--json", "print JSON");

  command("list", "list runs, newest first")
    .option("--limit <n>", "most runs to list (default: 20; all with --json)", positiveInteger)
    .action(async (flags) => (await actions()).list(flags));

  command("show", "show how a run went: its plan, and a timeline of nodes and calls")
    .argument("<id>", ID)
    .option("--calls", "print every call's prompt and reply")
    .option("--call <key>", "print one call's prompt and reply, by its key in the timeline")
    .action(async (id, flags) => (await actions()).show(id, flags));

  withFlags(
    command("resume", "continue a run with its own settings, repeating no finished call").argument("<id>", ID),
    new Option("--plan <item>", "an item of the plan to use in place of the paused one (repeats)").argParser(repeated),
    new Option("--plan-file <file>", "the same, an item a line; - reads stdin").conflicts("plan"),
    new Option("--comment <text>", "send the paused plan back to the planner").conflicts(["plan", "planFile"]),
    new Option("--answer <text>", "an answer to the planner's questions, in their order (repeats)").argParser(repeated),
    // A run keeps its own models and limits: only a flag changes them, never the environment.
    [...budgetFlags(), ...modelFlags()].map((flag) => Object.assign(flag, { envVar: undefined })),
    outputFlags().filter((flag) => flag.name() === "log"),
  ).action(async (id, flags) => (await actions()).resume(id, flags));

  command("cancel", "stop a run, whichever process has it")
    .argument("<id>", ID)
    .action(async (id, flags) => (await actions()).cancel(id, flags));

  command("verify", "check a run or a run's folder again against its stored evidence, offline")
    .argument("<id|folder>", `${ID}, or the path of its folder`)
    .action(async (target, flags) => (await actions()).verify(target, flags));

  command("diff", "show what changed between two runs: claims, sources and tables")
    .argument("<before>", ID)
    .argument("<after>", ID)
    .action(async (before, after, flags) => (await actions()).diff(before, after, flags));

  runs
    .command("export")
    .description("give a run's report in one format, or write its whole folder again")
    .argument("<id>", ID)
    .addOption(
      new Option("--format <name>", "default: by the extension of --out, or else markdown").choices([
        ...FORMATS,
        "folder",
      ]),
    )
    .option("--out <path>", "a file to write, or a folder to write into (default: stdout; docx, xlsx and folder: here)")
    .option("--force", "replace the file if it exists")
    .action(async (id, flags) => (await actions()).exportRun(id, flags));

  command("prune", "remove old runs and the files that they wrote")
    .option("--older-than <age>", "remove runs older than this: 30 (days), 12h, 8w", days)
    .option("--keep <n>", "remove all but this many of the newest", count)
    .option("--dry-run", "only say what would be removed")
    .action(async (flags) => (await actions()).prune(flags));
}
