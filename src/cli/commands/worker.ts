import { type Command, Option } from "commander";
import { dataFlag, type Flags, positiveInteger, sourceFlags, withFlags } from "../flags.ts";

export interface WorkerFlags extends Flags {
  concurrency: number;
}

export function addWorkerCommand(program: Command): void {
  withFlags(
    program.command("worker").description("work on the runs queued in the PostgreSQL at URATORI_DATABASE_URL"),
    sourceFlags().filter((flag) => flag.name() === "docs"),
    dataFlag(),
    new Option("--concurrency <n>", "runs at once").argParser(positiveInteger).default(4),
  ).action(async (flags: WorkerFlags) => (await import("../runs/work.ts")).work(flags));
}
