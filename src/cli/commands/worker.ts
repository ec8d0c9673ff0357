import { type Command, Option } from "commander";
import { dataFlag, positiveInteger, sourceFlags, withFlags } from "../flags.ts";
import type { WorkerFlags } from "../runs/work.ts";

export function addWorkerCommand(program: Command): void {
  withFlags(
    program.command("worker").description("work on the runs queued in the PostgreSQL at URATORI_DATABASE_URL"),
    sourceFlags().filter((flag) => flag.name() === "docs"),
    dataFlag(),
    new Option("--concurrency <n>", "runs at once").argParser(positiveInteger).default(4),
  ).action(async (flags: WorkerFlags) => (await import("../runs/work.ts")).work(flags));
}
