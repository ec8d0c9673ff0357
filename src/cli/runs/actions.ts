import { statSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import { FORMATS, type Format } from "../../core/choices.ts";
import { UsageError } from "../../core/errors.ts";
import { writeAtomically } from "../../runs/folder.ts";
import { REPORT_FILES } from "../../runs/report-files.ts";
import { EXIT, exitCodeOf } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { follow, show as showResult } from "../follow.ts";
import { readText } from "../input.ts";
import { optionsFrom } from "../settings.ts";
import { note, print, printJson } from "../terminal.ts";
import { withAgent } from "../with-agent.ts";
import { describeDiff } from "./diff.ts";
import { describeCall, describeList, describePruned, describeRun, describeVerification } from "./views.ts";

type Json = Pick<Flags, "json">;

const LISTED = 20;

function formatOf(path: string): Format | undefined {
  return FORMATS.find((format) => extname(REPORT_FILES[format]) === extname(path).toLowerCase());
}

function output<T>({ json }: Json, value: T, describe: (value: T) => string): number {
  if (json) printJson(value);
  else print(describe(value));
  return EXIT.ok;
}

function kindOf(path: string): "folder" | "file" | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && (stats.isDirectory() ? "folder" : "file");
}

export function list(flags: Json & { limit?: number }): Promise<void> {
  return withAgent({}, async ({ runs }) => {
    if (flags.json || flags.limit) return output(flags, await runs.list({ limit: flags.limit }), describeList);
    const found = await runs.list({ limit: LISTED + 1 });
    print(describeList(found.slice(0, LISTED)));
    if (found.length > LISTED) note("There are older runs. See more with --limit.");
    return EXIT.ok;
  });
}

export function show(id: string, flags: Json & { calls?: boolean; call?: string }): Promise<void> {
  return withAgent({}, async ({ runs }) => {
    if (!flags.calls && flags.call === undefined) {
      const timeline = await runs.timeline(id);
      return output(flags, await runs.get(id), (result) => describeRun(result, timeline));
    }
    const calls = (await runs.calls(id)).filter(({ key }) => flags.calls || key === flags.call);
    if (calls.length === 0 && !flags.calls) {
      const hint = `The keys are in the timeline: uratori runs show ${id}`;
      throw new UsageError("unknown_call", `The run has no finished call "${flags.call}".`, hint);
    }
    return output(flags, calls, () => calls.map(describeCall).join("\n\n") || "The run made no calls.");
  });
}

async function readPlan(file: string): Promise<string[]> {
  const lines = (await readText(file)).split(/\r?\n/).map((line) => line.replace(/^\s*(\d+[.)]|[-*])\s+/, "").trim());
  const items = lines.filter(Boolean);
  if (items.length === 0) throw new UsageError("empty_plan", `${file} holds no plan.`, "Write one item a line.");
  return items;
}

export async function resume(
  id: string,
  flags: Flags & { plan?: string[]; planFile?: string; comment?: string; answer?: string[] },
): Promise<void> {
  const plan = flags.planFile ? await readPlan(flags.planFile) : flags.plan;
  return withAgent({}, async (agent) => {
    const run = await agent.runs.resume(id, {
      ...optionsFrom(flags),
      plan,
      comment: flags.comment,
      answers: flags.answer,
    });
    const result = await follow(agent, run, flags);
    showResult(result, flags);
    const isRefuted = result.workflow === "check" && result.claims.some(({ status }) => status === "unsupported");
    return isRefuted ? EXIT.incomplete : exitCodeOf(result.status);
  });
}

export function cancel(id: string, flags: Json): Promise<void> {
  return withAgent({}, async ({ runs }) =>
    output(flags, await runs.cancel(id), (run) =>
      run.status === "running" ? `Run ${run.id} has been told to stop.` : `Run ${run.id} is ${run.status}.`,
    ),
  );
}

export function verify(target: string, flags: Json): Promise<void> {
  return withAgent({}, async ({ runs }) => {
    const kind = kindOf(target);
    const isPath = kind !== undefined || /[\\/.]/.test(target);
    const verification = await (isPath
      ? runs.verifyFolder(kind === "file" ? dirname(target) : target)
      : runs.verify(target));
    output(flags, verification, describeVerification);
    return verification.ok ? EXIT.ok : EXIT.incomplete;
  });
}

export function diff(before: string, after: string, flags: Json): Promise<void> {
  return withAgent({}, async ({ runs }) => output(flags, await runs.diff(before, after), describeDiff));
}

export function exportRun(
  prefix: string,
  flags: { format?: Format | "folder"; out?: string; force?: boolean },
): Promise<void> {
  return withAgent({}, async ({ runs }) => {
    const { out = "." } = flags;
    const format = flags.format ?? formatOf(out) ?? "markdown";
    const { id } = await runs.get(prefix);
    if (format === "folder") {
      await runs.exportFolder(id, resolve(out, id));
      note(resolve(out, id));
      return EXIT.ok;
    }
    const content = await runs.export(id, format);
    if (!flags.out && format !== "docx" && format !== "xlsx") {
      if (process.stdout.isTTY) print(new TextDecoder().decode(content));
      else process.stdout.write(content);
      return EXIT.ok;
    }
    const intoFolder = kindOf(out) === "folder" || extname(out) === "";
    const path = resolve(intoFolder ? join(out, id + extname(REPORT_FILES[format])) : out);
    if (kindOf(path) && !flags.force) {
      throw new UsageError(
        "file_exists",
        `${path} exists already.`,
        "Choose another name, or add --force to replace it.",
      );
    }
    await writeAtomically(path, content);
    note(path);
    return EXIT.ok;
  });
}

export function prune(flags: Json & { olderThan?: number; keep?: number; dryRun?: boolean }): Promise<void> {
  return withAgent({}, async ({ runs }, settings) => {
    const { olderThan: days, keep, dryRun = false } = flags;
    const retention = days === undefined && keep === undefined ? (settings.keep ?? {}) : { days, runs: keep };
    return output(flags, await runs.prune(retention, { dryRun }), (pruned) => describePruned(pruned, dryRun));
  });
}
