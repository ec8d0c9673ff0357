// A model's words that reach the user without passing the grounding step: titles, names, plans and gaps.
import { isPlainLabel, withoutConventions } from "../../analysis/lineage/labels.ts";
import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { groundsOf } from "../grounding/ground.ts";
import { inventsNothing } from "../grounding/rules.ts";
import { listItem } from "../kit/prompting.ts";

const LONGEST_TITLE = 120;

/** Those of a model's lines that hold no figure or address of their own making. */
export function plainLines(run: RunContext, lines: readonly string[], known = ""): string[] {
  const tidy = lines.map((line) => listItem(stripCitations(line))).filter(Boolean);
  return [...new Set(tidy)].filter((line) => isPlainLabel(line, `${run.request.input}\n${known}`));
}

/** A model's title, if the verifier finds nothing in it that the result and the request do not bear out. */
export function checkedTitle(run: RunContext, title: string, evidence: LabelledEvidence[]): string | undefined {
  const [plain] = plainLines(run, [title], evidence.map(({ text }) => text).join("\n"));
  if (!plain || plain.length > LONGEST_TITLE) return undefined;
  return inventsNothing(
    splitStatements(`## ${escapeMarkdown(withoutConventions(plain))}`),
    groundsOf(run, { evidence }),
  )
    ? plain
    : undefined;
}

/** A file's name is a few lower-case words, with no figure but a year or a small count. */
export function checkedName(name: string): string {
  const slug = name.toLowerCase().replace(/[_ ]+/g, "-");
  return /^[a-z\d][a-z\d-]{0,47}$/.test(slug) && isPlainLabel(slug, "") ? slug : "result";
}

/** Its whole sentences, or failing that its whole words. */
function shortened(start: string): string {
  return /^.{15,}(?:[。？]|[.?](?= [A-Z]))/.exec(start)?.[0] ?? `${start.replace(/[\w,.]+$/, "")}…`;
}

/** The request as a title, without its instruction to draw. */
export function titleFromRequest(input: string): string {
  const [line = ""] = input.trim().split("\n");
  const subject = line
    .replace(/を[^を]*(?:チャート|グラフ|CSV|図|表|して|ください)[^を]*$/i, "")
    .replace(
      /^(?:please )?(?:chart|plot|graph|draw|show(?: me)?) (?:the )?|,? (?:as|in) (?:an? )?(?:stacked )?(?:bar |column |line |pie )?(?:csv|chart|graph).*$/gi,
      "",
    );
  const title = subject || line;
  const short = title.length > LONGEST_TITLE ? shortened(title.slice(0, LONGEST_TITLE)) : title;
  return short.charAt(0).toUpperCase() + short.slice(1);
}
