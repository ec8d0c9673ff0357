import { z } from "zod";
import { languageName } from "../../../core/language.ts";
import { bullets, lines, section } from "../../kit/prompting.ts";
import type { Job } from "../../kit/workflow.ts";
import type { Finding, Understanding } from "../state.ts";

export const QUERY_RULES =
  "A query is a few keywords in the words that a source would use, and names its subject in full. Give each query one aim. Where good sources are likely to be in another language (Japanese or English), add a query in that language.";

export const ProposedSubtopic = z.object({
  topic: z.string().describe("A short heading, with no number before it"),
  brief: z.string().default("").describe("What it must establish"),
  queries: z.array(z.string()),
});
export type ProposedSubtopic = z.infer<typeof ProposedSubtopic>;

/** What the user wants, as every role is told it. */
export function commission({ run, earlier }: Job, understanding?: Understanding): string {
  const { input, options } = run.request;
  const settled = [
    ...(understanding?.answered ?? []).map(({ question, answer }) => `${question} The user's answer: ${answer}`),
    ...(understanding?.open ?? []).map(({ assumption }) => assumption),
  ];
  return lines(
    section("The user's instructions", options.instructions),
    section("How the question is to be understood", bullets(settled)),
    section("The earlier question", earlier?.result.input),
    section(options.revise ? "The change that the user asks for" : "Question", input),
  );
}

export function languageOf({ run }: Job): string {
  return languageName(run.request.lang);
}

export function describeFindings(findings: readonly Finding[]): string {
  return bullets(
    findings.map(({ title, queries, evidence, notes }) => {
      const found = evidence.length > 0 ? notes || "see the evidence" : `nothing found. ${notes}`.trim();
      return `${title} (searched: ${queries.join("; ")}): ${found}`;
    }),
  );
}
