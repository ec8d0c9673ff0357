import type { Result } from "../core/result.ts";
import { countClaims, DOUBTFUL, describeCounts, standingOf } from "../core/standing.ts";
import { escapeMarkdown } from "../text/markdown.ts";
import { causesOf, statusNote } from "./content/appendix.ts";
import { contentsOf } from "./content/contents.ts";
import { type Manuscript, readManuscript } from "./content/manuscript.ts";

/** The anchor that GitHub and most editors give a heading. */
function slugOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

function notice(manuscript: Manuscript): string[] {
  const { result } = manuscript;
  // A text that found nothing says so itself, but not why.
  const status = (result.status === "partial" || causesOf(result).length > 0) && statusNote(manuscript);
  if (!status) return [];
  return [[`> **${status.name}**`, ">", ...status.lines.map((line) => `> - ${escapeMarkdown(line)}`)].join("\n")];
}

function contents(manuscript: Manuscript): string[] {
  const links = contentsOf(manuscript).map(({ title }) => `- [${escapeMarkdown(title)}](#${slugOf(title)})`);
  return links.length > 0 ? [`**${manuscript.labels.contents}**`, links.join("\n")] : [];
}

/** A checked text is the user's own and has no marks, so the verdicts follow it. */
function verdicts({ result: { workflow, claims, lang }, labels }: Manuscript): string[] {
  if (workflow !== "check") return [];
  const findings = claims
    .filter((claim) => DOUBTFUL.includes(standingOf(claim)))
    .flatMap((claim) => [
      `- **${labels.standings[standingOf(claim)]}**: ${escapeMarkdown(claim.text)}`,
      ...claim.problems.map(({ message }) => `  - ${escapeMarkdown(message)}`),
    ]);
  return [`## ${labels.appendix}`, describeCounts(countClaims(claims), lang ?? "en"), findings.join("\n")];
}

/** The result's text, and under its title why it is partial, if it is, and its contents, if it is long. */
export function renderMarkdown(result: Result): string {
  const manuscript = readManuscript(result);
  const titleEnd = manuscript.heading?.position?.end.offset ?? 0;
  const added = [...notice(manuscript), ...contents(manuscript)];
  const after = verdicts(manuscript).filter(Boolean);
  if (added.length === 0) return `${[result.text.trimEnd(), ...after].join("\n\n")}\n`;
  const [title, body] = [result.text.slice(0, titleEnd), result.text.slice(titleEnd).replace(/^\n+/, "").trimEnd()];
  return `${[title, ...added, body, ...after].filter(Boolean).join("\n\n")}\n`;
}
