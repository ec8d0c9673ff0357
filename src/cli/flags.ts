import { type Command, InvalidArgumentError, Option } from "commander";
import { DATE_ORDERS, DECIMAL_MARKS, ENCODER_MODES, SEARCH_SERVICES } from "../core/choices.ts";
import type { ReadOptions } from "../core/request.ts";

/** Every flag that becomes an option of the agent. A command takes the groups that apply to it. */
export interface Flags extends ReadOptions {
  docs?: string[];
  data?: string[];
  search?: string;
  encoders?: string;
  embeddings?: string;
  model?: string;
  role?: Record<string, string>;
  rounds?: number;
  depth?: string;
  lang?: string;
  instructions?: string;
  strict?: boolean;
  maxCalls?: number;
  maxTokens?: number;
  maxCost?: number;
  timeout?: number;
  sql?: string;
  engine?: string;
  unsandboxed?: boolean;
  approve?: boolean;
  after?: string;
  revise?: boolean;
  out?: string;
  format?: string[];
  json?: boolean;
  log?: "auto" | "plain" | "json" | "none";
}

export interface WorkflowFlags extends Flags {
  batch?: string;
  concurrency: number;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function positiveNumber(value: string): number {
  if (!(Number(value) > 0)) throw new InvalidArgumentError("It must be a number above 0.");
  return Number(value);
}

export function positiveInteger(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(value);
}

export function count(value: string): number {
  return value === "0" ? 0 : positiveInteger(value);
}

function roleAndModel(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, role, model] = /^(\w+)=(.+)$/.exec(value) ?? [];
  if (!role || !model) throw new InvalidArgumentError("Write it as ROLE=PROVIDER/NAME, such as judge=ollama/qwen3.");
  return { ...earlier, [role]: model };
}

/** "a, b or c" */
export function oneOf(choices: readonly string[]): string {
  return `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
}

/** A flag that the environment can set too: --max-cost is URATORI_MAX_COST. */
export function setting(flags: string, description: string): Option {
  const option = new Option(flags, description);
  return option.env(`URATORI_${option.name().replaceAll("-", "_").toUpperCase()}`);
}

export function sourceFlags(): Option[] {
  return [
    new Option("--docs <path|url>", "files, folders or pages to use as sources (repeats)").argParser(repeated),
    setting("--search <name>", oneOf(SEARCH_SERVICES)),
    setting("--encoders <mode>", "whether small local models may search and check by meaning").choices(ENCODER_MODES),
    setting("--embeddings <provider/name>", "send the documents to this model for embeddings, not the local one"),
  ];
}

export function dataFlag(): Option {
  return new Option("--data <path|url>", "tables to work on (repeats)").argParser(repeated);
}

/** The user's word on how data files are laid out. */
export function readFlags(): Option[] {
  return [
    new Option("--encoding <name>", "a data file's encoding, such as shift_jis or windows-1252"),
    new Option("--delimiter <character>", "its separator, such as ; or tab"),
    new Option("--decimal <mark>", "its decimal mark").choices(DECIMAL_MARKS),
    new Option("--date-order <order>", "whether 01/02/24 has the day, the month or the year first").choices(
      DATE_ORDERS,
    ),
    new Option("--header-row <n>", "the line on which its header starts").argParser(positiveInteger),
    new Option("--header-rows <n>", "how many lines the header takes; 0 for none").argParser(count),
  ];
}

export function modelFlags(): Option[] {
  return [
    setting("--model <provider/name>", "openai/, anthropic/, gemini/, ollama/, openrouter/, litellm/, or none"),
    new Option("--role <role=provider/name>", "another model for one role, such as judge (repeats)").argParser(
      roleAndModel,
    ),
  ];
}

export function budgetFlags(): Option[] {
  return [
    setting("--max-calls <n>", "budget in requests to models").argParser(positiveInteger),
    setting("--max-tokens <n>", "budget in tokens, sent and received").argParser(positiveInteger),
    setting("--max-cost <usd>", "budget in US dollars").argParser(positiveNumber),
    setting("--timeout <seconds>", "budget in running time").argParser(positiveNumber),
  ];
}

export function languageFlag(): Option {
  return setting("--lang <code>", "language to write in, such as en or ja (default: that of the input)");
}

export function logFlag(): Option {
  return setting("--log <style>", "progress on stderr").choices(["auto", "plain", "json", "none"]);
}

export function outputFlags(): Option[] {
  return [
    setting("--out <dir>", "each run's folder is DIR/ID (default: ./output)"),
    new Option("--format <name>", "a further format: docx or xlsx (repeats)").argParser(repeated),
    new Option("--json", "print the result as JSON"),
    logFlag(),
  ];
}

export function withFlags(command: Command, ...flags: (Option | Option[])[]): Command {
  for (const flag of flags.flat()) command.addOption(flag);
  return command;
}
