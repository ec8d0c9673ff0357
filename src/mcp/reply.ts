import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Uratori } from "../agent/uratori.ts";
import type { Claim, Notice, Result, ResultFile } from "../core/result.ts";
import { isActive } from "../runs/status.ts";

const LARGEST_CSV = 20_000;

/** How a run stands. Some clients show their model only this, and others only the text that is made from it. */
type Summary = {
  id: string;
  status: Result["status"];
  text?: string;
  /** What the client's model should do now. */
  next?: string;
  error?: string;
  gaps?: string[];
  warnings?: string[];
  /** Of `check`: each factual claim that is not supported, and why. */
  problems?: string[];
  files?: string[];
};

const unlessEmpty = (items: string[]): string[] | undefined => (items.length > 0 ? items : undefined);
const messagesOf = (notices: readonly Notice[]): string[] => notices.map(({ message }) => message);

function describeClaim({ status, text, problems }: Claim): string {
  return `${status}: ${text} (${messagesOf(problems).join("; ")})`;
}

function summaryOf({ id, status, workflow, text, error, gaps, warnings, claims, files }: Result): Summary {
  if (isActive(status)) return { id, status, next: `The run is still going. Call get_run with the id ${id}.` };
  const isCheck = workflow === "check";
  const doubted = claims.filter((claim) => isCheck && claim.status !== "supported" && claim.kind === "fact");
  return {
    id,
    status,
    text: isCheck ? undefined : text || undefined,
    error: error && `${error.message} ${error.hint}`,
    gaps: unlessEmpty(messagesOf(gaps)),
    warnings: unlessEmpty(messagesOf(warnings)),
    problems: unlessEmpty(doubted.map(describeClaim)),
    files: unlessEmpty(files.filter(isAttached).map(({ name }) => name)),
  };
}

function inWords({ id, status, next, error, gaps = [], warnings = [], problems = [], files }: Summary): string {
  return [
    `Run ${id}: ${status}`,
    next,
    error && `Error: ${error}`,
    ...gaps.map((gap) => `Missing: ${gap}`),
    ...warnings.map((warning) => `Warning: ${warning}`),
    ...problems,
    files && `Files: ${files.join(", ")}`,
  ]
    .filter(Boolean)
    .join("\n");
}

function isAttached({ kind }: ResultFile): boolean {
  return kind === "png" || kind === "csv";
}

async function attachments(agent: Uratori, { id, files }: Result): Promise<CallToolResult["content"]> {
  const content: CallToolResult["content"] = [];
  for (const { name, kind } of files.filter(isAttached)) {
    const bytes = Buffer.from((await agent.runs.file(id, name)) ?? []);
    if (kind === "png") content.push({ type: "image", mimeType: "image/png", data: bytes.toString("base64") });
    else if (bytes.length > LARGEST_CSV)
      content.push({ type: "text", text: `${name} is too long to show: uratori runs export ${id} --format folder` });
    else
      content.push({
        type: "resource",
        resource: { uri: `uratori://runs/${id}/${encodeURI(name)}`, mimeType: "text/csv", text: bytes.toString() },
      });
  }
  return content;
}

/** A result as a client's model reads it: the text, how the run ended, and its charts and short tables. */
export async function replyFor(agent: Uratori, result: Result): Promise<CallToolResult> {
  const summary = summaryOf(result);
  const texts = [summary.text ?? [], inWords(summary)].flat();
  return {
    content: [...texts.map((text) => ({ type: "text", text }) as const), ...(await attachments(agent, result))],
    structuredContent: summary,
    isError: result.status === "failed",
  };
}
