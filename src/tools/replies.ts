// An outside tool's reply, as evidence or as tables.
import { createHash } from "node:crypto";
import { SourceError } from "../core/errors.ts";
import { jsonOrUndefined } from "../core/http.ts";
import type { Evidence, Passage, SourceRef } from "../core/passage.ts";
import type { Cell, Table } from "../core/table.ts";
import { documentFromText, readDocument } from "../readers/document.ts";
import type { SourceFile } from "../readers/file.ts";
import { isTableRule } from "../text/lines.ts";
import {
  echoOf,
  keysOf,
  madeOfInvented,
  ownNumbers,
  valuesOf,
  withoutEchoedLines,
  withoutEchoedSentences,
} from "./echo.ts";
import { passagesFor } from "./passages.ts";
import { type Arguments, nothing, type OutsideReply, type ToolResult } from "./tool.ts";

const NO_DATA =
  /\bnot (?:found|available|known)|\bno (?:\w+ ){0,2}(?:data|results?|match|records?|entr|information)|^\W*(?:error|unknown|no such)\b|見つかり?(?:ません|らな)|該当(?:なし|する.{0,10}(?:ありません|ない))|(?:データ|情報)[がは]?(?:ありません|なし|ない)|^不明/i;
const LONGEST_REFUSAL = 200;
const TRY_AGAIN = "Try other arguments: another spelling, or the name in Japanese or in English.";

export function sourceOf(name: string, args: Arguments): SourceRef {
  const call = createHash("sha256").update(JSON.stringify(args)).digest("hex").slice(0, 8);
  const keys = keysOf(args).join(", ");
  return { uri: `tool:${name}/${call}`, title: keys ? `${name} (${keys})` : name };
}

function formatOf(text: string): "json" | "csv" | "md" {
  if (typeof jsonOrUndefined(text) === "object") return "json";
  const lines = text.trim().split("\n", 4);
  const widths = lines.map((line) => line.replace(/"[^"]*"/g, "").split(/[,\t]/).length);
  const isGrid = lines.length > 2 && widths.every((width) => width > 1 && width === widths[0]);
  return isGrid && !/\d,\d|, |[.。]$/.test(lines[0] ?? "") ? "csv" : "md";
}

function asFile({ source, text }: Pick<OutsideReply, "source" | "text">): SourceFile {
  return { bytes: Buffer.from(text), name: `reply.${formatOf(text)}`, uri: source.uri };
}

/** Tools often say that they have nothing rather than throw. Such words are no evidence of anything. */
function saysNothing({ text, args }: OutsideReply): boolean {
  const own = valuesOf(args).reduce((rest, value) => rest.replaceAll(value, ""), text);
  return own.length <= LONGEST_REFUSAL && NO_DATA.test(own) && !/\d/.test(own.replace(/\b40[04]\b/, ""));
}

function isEmpty({ text }: OutsideReply): boolean {
  const value = jsonOrUndefined(text);
  const hasFlag = /\b(?:true|false)\b/.test(text);
  return !hasFlag && valuesOf(value === undefined ? text : value).join("") === "";
}

async function readPassages(source: SourceRef, text: string): Promise<Passage[]> {
  const asText = (): Passage[] => documentFromText({ ...source, text }).passages;
  if (formatOf(text) === "md") return asText();
  try {
    return (await readDocument(asFile({ source, text }))).passages;
  } catch (error) {
    if (error instanceof SourceError) return asText();
    throw error;
  }
}

export function failure(reason: string): ToolResult {
  return nothing(`The tool failed: ${reason}\n${TRY_AGAIN}`);
}

/** As much of a reply as a model can take in, chosen for the `task`. */
export async function resultOf(reply: OutsideReply, task: string, seen: readonly Evidence[]): Promise<ToolResult> {
  const { source, args } = reply;
  if (saysNothing(reply)) return nothing(`The tool has nothing: ${reply.text.slice(0, LONGEST_REFUSAL)}\n${TRY_AGAIN}`);
  const all = isEmpty(reply) ? [] : await readPassages(source, withoutEchoedSentences(reply.text, args));
  if (all.length === 0) return nothing(`The tool returned nothing.\n${TRY_AGAIN}`);

  const shown = passagesFor([task, ...valuesOf(args)].join("\n"), all);
  const known = [task, ...seen.map((item) => withoutEchoedLines(item, task).text)].join("\n");
  const derived = madeOfInvented(reply, known);
  const evidence = shown.map(({ text, heading, locator, table }) => {
    const isTable = text.split("\n").some(isTableRule) && (text.match(/^\|/gm)?.length ?? 0) > 3;
    const echo = echoOf({ args, derived: isTable ? [] : derived }, isTable);
    return { kind: "tool" as const, source, text, heading, locator, table, echo };
  });
  const isWhole = !reply.isCut && shown.length >= new Set(all.map(({ text }) => text)).size;
  const note = isWhole ? undefined : "The reply was long, and only part of it is shown. Ask for less to see another.";
  return { evidence, note, replies: [reply] };
}

/** Leaves out each column of figures that only repeats the model's arguments, unless the user gave them. */
function withoutEchoedColumns(table: Table, args: Arguments, input: string): Table {
  const echoed = ownNumbers(echoOf(args, table.rows.length > 1) ?? "", input);
  const isEchoed = (cell: Cell | undefined): boolean => typeof cell === "number" && echoed.includes(Math.abs(cell));
  const kept = table.columns.map((_, at) => {
    const cells = table.rows.map((row) => row[at]).filter((cell) => cell !== null);
    return cells.length === 0 || !cells.every(isEchoed);
  });
  const keep = <T>(items: T[]): T[] => items.filter((_, at) => kept[at]);
  return { ...table, columns: keep(table.columns), rows: table.rows.map(keep) };
}

/** The rows that a reply holds, as JSON, CSV or a Markdown table. `input` is the user's own words. */
export async function tablesOf(reply: OutsideReply, input: string, lang: string): Promise<Table[]> {
  const { readTables } = await import("../readers/tables.ts");
  const { source, args } = reply;
  const text = withoutEchoedSentences(reply.text, args);
  const tables = await readTables(asFile({ source, text }), {}, lang).catch((error: unknown) => {
    if (error instanceof SourceError) return [];
    throw error;
  });
  return tables.map((table) => withoutEchoedColumns({ ...table, name: source.title, source }, args, input));
}
