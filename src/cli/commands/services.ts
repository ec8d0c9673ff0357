import { type Command, InvalidArgumentError, Option } from "commander";
import {
  budgetFlags,
  dataFlag,
  type Flags,
  languageFlag,
  modelFlags,
  outputFlags,
  positiveInteger,
  positiveNumber,
  repeated,
  setting,
  sourceFlags,
  withFlags,
} from "../flags.ts";
import type { WorkerFlags } from "../runs/work.ts";
import type { ServeFlags } from "../serve.ts";

function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("It must be from 0 to 65535.");
  return Number(value);
}

export function addServeCommand(program: Command): void {
  withFlags(
    program.command("serve").description("serve the web app and the HTTP API"),
    setting("--port <n>", "the port; 0 takes any free one").argParser(port).default(7860),
    setting("--host <address>", "the address to listen on").default("127.0.0.1"),
    new Option("--allow-host <name>", "a host name that clients reach the server by (repeats)").argParser(repeated),
    sourceFlags(),
    dataFlag(),
    modelFlags(),
    languageFlag(),
    budgetFlags(),
    outputFlags().filter((flag) => flag.name() === "out"),
    new Option("--concurrency <n>", "runs at once").argParser(positiveInteger).default(4),
    new Option("--max-queued <n>", "most runs that may wait").argParser(positiveInteger).default(1000),
    new Option("--max-upload <megabytes>", "the largest file that may be sent").argParser(positiveNumber).default(50),
  ).action(async (flags: ServeFlags) => (await import("../serve.ts")).serve(flags));
}

export function addWorkerCommand(program: Command): void {
  withFlags(
    program.command("worker").description("work on the runs queued in the PostgreSQL at URATORI_DATABASE_URL"),
    sourceFlags().filter((flag) => flag.name() === "docs"),
    dataFlag(),
    new Option("--concurrency <n>", "runs at once").argParser(positiveInteger).default(4),
  ).action(async (flags: WorkerFlags) => (await import("../runs/work.ts")).work(flags));
}

export function addMcpCommand(program: Command): void {
  withFlags(
    program.command("mcp").description("offer research, ask, analyze and check to an MCP client, on stdio"),
    sourceFlags(),
    dataFlag(),
    modelFlags(),
    budgetFlags(),
  ).action(async (flags: Flags) => (await import("../serve-mcp.ts")).serveMcp(flags));
}
