import type { Table } from "../../../core/table.ts";
import { tablesOf } from "../../../tools/replies.ts";
import { bullets, lines, section } from "../../kit/prompting.ts";
import type { Job } from "../../kit/workflow.ts";
import { TOOL_RULES } from "../../tool-use/prompts.ts";
import { consultTools } from "../../tool-use/use.ts";
import { replyCut } from "../messages.ts";
import type { AnalyzeState } from "../state.ts";

const MOST_OF_A_REPLY = 3;

/** The rows in the replies of the user's tools. Code reads them from each whole reply, so no model copies a figure. */
export async function tablesFromTools(state: AnalyzeState, job: Job): Promise<Table[]> {
  const { run } = job;
  const { input, lang } = run.request;
  const called = await consultTools(job, {
    system: `You fetch data for an analyst. Call the tools that return the rows that the request needs, for its whole period, in as few calls as you can. Each reply becomes a table in full, even when you are shown only part of it. Compute nothing.
${TOOL_RULES}`,
    task: lines(
      section("What is needed", bullets(state.searches)),
      section("The reviewer's advice", state.advice),
      section("Request", input),
    ),
  });
  const replies = called?.replies ?? [];
  for (const { source } of replies.filter(({ isCut }) => isCut)) run.gap(replyCut.notice(lang, { tool: source.title }));
  const tables = await Promise.all(replies.map((reply) => tablesOf(reply, input, lang)));
  return tables.flatMap((ofReply) => ofReply.slice(0, MOST_OF_A_REPLY));
}
