import { dirname, isAbsolute, relative } from "node:path";
import type { RunEvent } from "../../core/event.ts";
import type { Estimate, Question, Result, Spending } from "../../core/result.ts";
import { describeCounts } from "../../core/standing.ts";
import { dollars } from "../../report/content/labels.ts";
import { labelsIn } from "./labels.ts";

export function shorten(text: string, length: number): string {
  const line = [...text.replace(/\s+/g, " ").trim()];
  return line.length > length ? `${line.slice(0, length - 1).join("")}…` : line.join("");
}

/** A path as the user would type it. */
export function nearby(path: string): string {
  const fromHere = isAbsolute(path) ? relative(".", path) : path;
  return fromHere.startsWith("..") ? path : fromHere || ".";
}

function reportPath({ files }: Result): string | undefined {
  const path = files.find((file) => file.kind === "html")?.path;
  return path && nearby(path);
}

export function folderOf(result: Result): string | undefined {
  const path = reportPath(result);
  return path && dirname(path);
}

export function describeSpending({ calls, inputTokens, outputTokens, costUsd }: Spending, lang: string): string {
  const spent = labelsIn(lang).spent(calls, inputTokens + outputTokens);
  return costUsd === null || inputTokens + outputTokens === 0 ? spent : `${spent}, ${dollars(costUsd)}`;
}

export function describeSetting(
  {
    models,
    sources,
    addresses = {},
  }: Pick<Extract<RunEvent, { type: "run.started" }>, "models" | "sources" | "addresses">,
  lang: string,
): string {
  const labels = labelsIn(lang);
  const names = [...new Set(Object.values(models))];
  const rolesOf = (name: string): string[] => Object.keys(models).filter((role) => models[role] === name);
  const [main, ...others] = names.toSorted((a, b) => rolesOf(b).length - rolesOf(a).length);
  const inUse = [main ?? labels.noModel, ...others.map((name) => `${name} (${rolesOf(name).join(", ")})`)];
  return [
    `${labels.models}: ${inUse.join(", ")}`,
    `${labels.sources}: ${sources.map(nearby).join(", ") || labels.noSources}`,
    ...Object.entries(addresses).map(([service, address]) => labels.sendsTo(service, address)),
  ].join("\n");
}

/** The lasting line for an event, if it deserves one. */
export function describeEvent(event: RunEvent, lang: string): string | undefined {
  const labels = labelsIn(lang);
  switch (event.type) {
    case "run.started":
      return describeSetting(event, lang);
    case "sources.read":
      return labels.read(event.files, event.changed, event.skipped);
    case "plan":
      return [`${labels.plan}:`, ...event.items.map((item, index) => `  ${index + 1}. ${shorten(item, 200)}`)].join(
        "\n",
      );
    case "branch.finished":
      return `${event.failed ? "✗" : "✓"} ${shorten(event.title, 80)}: ${event.failed ? labels.failed : labels.evidence(event.evidence)}`;
    case "step.retrying":
      return `${shorten(event.label, 60)}: ${shorten(event.reason, 120)}; ${labels.retrying(Math.ceil(event.waitMs / 1000))}`;
    case "section":
      return `${labels.section(event.index + 1, event.total)}: ${shorten(event.title, 80)}`;
    case "verdict":
      return [labels.verdict(event.accepted), shorten(event.reason, 200)].filter(Boolean).join(" — ");
    case "claims.checked":
      return labels.claims(describeCounts(event, lang));
    default:
      return undefined;
  }
}

export function describeQuestion({ question, assumption }: Question, place: number, lang: string): string {
  return `  ${place}. ${shorten(question, 300)}\n     ${labelsIn(lang).assuming}: ${shorten(assumption, 300)}`;
}

export function describeEstimate({ calls, tokens, costUsd, seconds }: Estimate, lang: string): string {
  const spending = describeSpending({ calls, inputTokens: tokens, outputTokens: 0, costUsd }, lang);
  return labelsIn(lang).likely(spending, Math.ceil(seconds / 60));
}

function describePause({ questions = [], estimate, lang }: Result): string[] {
  const asked = questions.map((question, index) => describeQuestion(question, index + 1, lang));
  return [
    ...(asked.length > 0 ? [`${labelsIn(lang).questions} (--answer):`, ...asked] : []),
    ...(estimate?.calls ? [describeEstimate(estimate, lang)] : []),
  ];
}

/** What follows the deliverable: notices, spending by role, the status, and last the report's path. */
export function describeEnd(result: Result): string[] {
  const { lang, usage, status } = result;
  const labels = labelsIn(lang);
  const path = reportPath(result);
  const byRole = Object.entries(usage.byRole ?? {}).map(
    ([role, spent]) => `  ${role.padEnd(11)}${describeSpending(spent, lang)}`,
  );
  return [
    ...describePause(result),
    ...result.warnings.map(({ message }) => `${labels.warning}: ${message}`),
    ...result.gaps.map(({ message }) => `${labels.gap}: ${message}`),
    usage.calls > 0 ? `${labels.status(status)} · ${describeSpending(usage, lang)}` : labels.status(status),
    ...byRole,
    ...(status === "paused" || status === "interrupted" ? [`${labels.resume}: uratori runs resume ${result.id}`] : []),
    ...(path ? [`${labels.report}: ${path}`] : []),
  ];
}
