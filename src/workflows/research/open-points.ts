import type { RootContent } from "mdast";
import { inLanguage } from "../../core/language.ts";
import { escapeMarkdown, parseMarkdown } from "../../text/markdown.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { bullets } from "../kit/prompting.ts";
import { byModelOr } from "../kit/stand-in.ts";
import type { Job } from "../kit/workflow.ts";
import { labelsIn } from "./labels.ts";
import { Shortfall, shortfallPrompt } from "./prompts.ts";

const NONE = /^(none|nothing|n\/a|(特に)?なし)\W*$/i;

/** Takes the writer's list of what is not known out of a draft: that states no facts, so it is not marked. */
export function splitOpenPoints(draft: string, lang: string): { body: string; points: string[] } {
  const headings = parseMarkdown(draft).children.filter((node) => node.type === "heading");
  const start = (node?: RootContent): number => node?.position?.start.offset ?? draft.length;
  const end = (node?: RootContent): number => node?.position?.end.offset ?? draft.length;
  const label = labelsIn(lang).unknown.toLowerCase();
  const at = headings.findIndex((node) => draft.slice(start(node), end(node)).toLowerCase().includes(label));
  const [heading, next] = at < 0 ? [] : headings.slice(at);
  const points = splitStatements(draft.slice(end(heading), start(next))).map(({ text }) => text);
  return {
    body: draft.slice(0, start(heading)) + draft.slice(start(next)),
    points: points.filter((point) => !NONE.test(point)),
  };
}

export function openPointsSection(points: readonly string[], lang: string): string {
  return points.length > 0 ? `\n\n## ${labelsIn(lang).unknown}\n\n${bullets(points.map(escapeMarkdown))}\n` : "";
}

/** Writers list mere caveats too, so the judge says which points were asked for. Those make the run partial. */
export async function reportUnanswered(job: Job, body: string, points: readonly string[]): Promise<void> {
  if (points.length === 0) return;
  const { run } = job;
  const { missing } = await byModelOr(
    job,
    "judge",
    (model) => model.structured(run, shortfallPrompt(run.request, body, points), Shortfall),
    () => ({ missing: [] }),
  );
  for (const point of points.filter((_, index) => missing.includes(index + 1))) {
    const message = inLanguage(run.request.lang, {
      en: `Not answered by the sources: ${point}`,
      ja: `情報源からは答えられませんでした: ${point}`,
    });
    run.gap({ code: "unanswered", message });
  }
}
