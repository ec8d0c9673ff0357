import type { Result, RunSummary } from "../../core/result.ts";
import { countClaims, describeCounts } from "../../core/standing.ts";
import type { Pruned } from "../../runs/history/prune.ts";
import type { TimelineEntry } from "../../runs/history/timeline.ts";
import type { Verification } from "../../runs/history/verify.ts";
import { isActive, isDelivered } from "../../runs/status.ts";
import type { JournalEntry } from "../../store/records.ts";
import { describeSpending, folderOf, shorten } from "../progress/describe.ts";
import { counted } from "../terminal.ts";

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ["", title, ...lines.map((line) => `  ${line}`)] : [];
}

/** Pads every column but the last, which alone may hold wide characters. */
function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]?.map((_, at) => rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0)) ?? [];
  return rows.map((row) =>
    row
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join("  ")
      .trimEnd(),
  );
}

/** Swedish dates are written as in ISO 8601, and this gives the local time. */
const localTime = (iso: string): string => new Date(iso).toLocaleString("sv").slice(0, 16);
const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)}s`.padStart(7);

export function describeList(runs: readonly RunSummary[]): string {
  if (runs.length === 0) return "There are no runs yet.";
  const rows = runs.map((run) => [run.id, localTime(run.createdAt), run.workflow, run.status, shorten(run.input, 50)]);
  return aligned([["ID", "STARTED", "WORKFLOW", "STATUS", "INPUT"], ...rows]).join("\n");
}

function describeTimeline(timeline: readonly TimelineEntry[]): string[] {
  let began = 0;
  const rows = timeline.map(({ kind, label, key = "", at, ms, error }) => {
    // Each attempt counts from its own start: a run may have been paused for days.
    if (began === 0 || (kind === "run" && (label === "started" || label === "resumed"))) began = Date.parse(at);
    const offset = seconds(Date.parse(at) - began);
    if (kind === "run") return [offset, "", label, localTime(at)];
    const took = ms === undefined ? "stopped" : seconds(ms);
    if (kind === "node") return [offset, took, label, ""];
    const what = `${kind}: ${shorten(label, 60)}${error ? ` (${shorten(error, 80)})` : ""}`;
    return key.startsWith("once:") ? [offset, took, "  once", what] : [offset, took, `  ${key}`, what];
  });
  return rows.length > 0 ? aligned([["     AT", "   TOOK", "NODE OR CALL", ""], ...rows]) : [];
}

export function describeRun(result: Result, timeline: readonly TimelineEntry[]): string {
  const { id, status, usage, claims, error } = result;
  const tally = describeCounts(countClaims(claims), "en");
  const roles = Object.entries(usage.byRole ?? {}).map(([role, spent]) => [role, describeSpending(spent, "en")]);
  const messages = (notices: Result["gaps"]): string[] => notices.map(({ message }) => message);
  const next = isDelivered(status)
    ? (folderOf(result) ?? `Read it with: uratori runs export ${id}`)
    : `Continue with: uratori runs resume ${id}`;
  return [
    `${id}  ${result.workflow}  ${status}`,
    shorten(result.input, 400),
    ...section(
      "Plan",
      result.plan.map((item, at) => `${at + 1}. ${item}`),
    ),
    ...section("Timeline", describeTimeline(timeline)),
    ...section("Usage", usage.calls > 0 ? aligned([...roles, ["total", describeSpending(usage, "en")]]) : []),
    ...section("Claims", claims.length > 0 ? [`${tally}; ${counted(result.sources.length, "source")}`] : []),
    ...section("Gaps", messages(result.gaps)),
    ...section("Warnings", messages(result.warnings)),
    ...section("Error", error ? [error.message, error.hint] : []),
    ...(error || isActive(status) ? [] : ["", next]),
  ].join("\n");
}

/** Like YAML, so that a prompt reads as it was written rather than as one escaped line. */
function outline(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return String(value).split("\n");
  return Object.entries(value).flatMap(([name, item]) => {
    const lines = outline(item);
    const head = Array.isArray(value) ? "-" : `${name}:`;
    if (lines.length === 0) return [];
    return lines.length === 1 ? [`${head} ${lines[0]}`] : [head, ...lines.map((line) => `  ${line}`)];
  });
}

export function describeCall({ key, kind, label, ms, request, reply, failure }: JournalEntry): string {
  return [
    `== ${key}  ${kind}: ${label}  ${seconds(ms).trim()}`,
    ...section("Request", request === undefined ? [] : outline(request)),
    ...section("Reply", reply === undefined ? [] : outline(reply)),
    ...section("Failure", failure ? [failure.message] : []),
  ].join("\n");
}

export function describeVerification({ id, ok, statements, evidence, findings }: Verification): string {
  if (ok && statements === 0)
    return `Run ${id} is unchanged, but it rests on the model alone: there is no evidence to check.`;
  const scope = `${counted(statements, "statement")} against ${counted(evidence, "item")} of evidence`;
  if (ok) return `Run ${id} verifies: ${scope}.`;
  const lines = findings.flatMap(({ file, message, text }) => [
    `${file}: ${message}`,
    ...(text ? [`    ${shorten(text, 200)}`] : []),
  ]);
  return [`Run ${id} does not verify: ${counted(findings.length, "problem")} in ${scope}.`, "", ...lines].join("\n");
}

export function describePruned(pruned: readonly Pruned[], dryRun: boolean): string {
  if (pruned.length === 0) return "There is nothing to remove.";
  const files = pruned.reduce((total, run) => total + run.files.length, 0);
  const summary = `${dryRun ? "Would remove" : "Removed"} ${counted(pruned.length, "run")} and ${counted(files, "file")}.`;
  return `${describeList(pruned)}\n\n${summary}`;
}
