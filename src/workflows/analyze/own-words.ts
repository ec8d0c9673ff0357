// A model's words that reach the user without passing the grounding step: titles, names, plans and gaps.
import type { LabelledEvidence } from "../../core/passage.ts";
import type { RunContext } from "../../core/run-context.ts";
import { escapeMarkdown } from "../../text/markdown.ts";
import { foldWidth } from "../../text/width.ts";
import { stripCitations } from "../../verify/statements/citations.ts";
import { splitStatements } from "../../verify/statements/statements.ts";
import { groundsOf } from "../grounding/ground.ts";
import { inventsNothing } from "../grounding/rules.ts";
import { listItem } from "../kit/prompting.ts";

const FIGURE = /(\d(?:[\d,]*\d)?(?:\.\d+)?)\s*(%|割|倍|[万億兆]|percent|million|billion)?/gi;
const ADDRESS = /[a-z]+:\/\/|www\./i;
/** Percentages that name a statistic, and report nothing: 95% CI, 25%点, pandas' quartiles. */
const CONVENTION =
  /\b(?:80|90|95|99) ?% ?(?=CI\b|confidence|prediction|credible|信頼|予測)|\b\d\d? ?%(?=点|タイル|分位)|^(?:25|50|75)%$/gi;
const LONGEST_TITLE = 120;

const withoutConventions = (label: string): string => foldWidth(label).replace(CONVENTION, "");

/** Whether each figure in a label is in the `known` text, with fewer decimals perhaps, or is one that names use: 7-day, top 10, 2024, per 1,000. */
export function isPlainLabel(label: string, known: string): boolean {
  const figures = (text: string): { digits: string; scaled: boolean }[] =>
    [...foldWidth(text).matchAll(FIGURE)].map(([, digits = "", scale]) => ({
      digits: digits.replaceAll(",", ""),
      scaled: scale !== undefined,
    }));
  const own = figures(withoutConventions(label)).filter(
    ({ digits, scaled }) => !/^10*$/.test(digits) && (scaled || !/^(\d\d?|1[89]\d\d|2[01]\d\d)$/.test(digits)),
  );
  const sourced = new Set(own.length > 0 ? figures(known).map(({ digits }) => digits) : []);
  const isRounded = (digits: string): boolean => {
    const room = 0.5001 / 10 ** (digits.split(".")[1]?.length ?? 0);
    return [...sourced].some((other) => other.includes(".") && Math.abs(Number(other) - Number(digits)) <= room);
  };
  return !ADDRESS.test(label) && own.every(({ digits }) => sourced.has(digits) || isRounded(digits));
}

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
