import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { Uratori } from "../agent/uratori.ts";
import type { Result } from "../core/result.ts";
import { isActive } from "../runs/status.ts";

const LARGEST_CSV = 20_000;

function summary({ id, status, error, gaps, warnings, claims, workflow }: Result): string {
  if (isActive(status)) return `The run is still going. Call get_run with the id ${id}.`;
  const doubted =
    workflow === "check" ? claims.filter((claim) => claim.status !== "supported" && claim.kind === "fact") : [];
  return [
    `Run ${id}: ${status}`,
    ...(error ? [`Error: ${error.message} ${error.hint}`] : []),
    ...gaps.map(({ message }) => `Missing: ${message}`),
    ...warnings.map(({ message }) => `Warning: ${message}`),
    ...doubted.map(
      (claim) => `${claim.status}: ${claim.text} (${claim.problems.map(({ message }) => message).join("; ")})`,
    ),
  ].join("\n");
}

async function attachments(agent: Uratori, { id, files }: Result): Promise<CallToolResult["content"]> {
  const content: CallToolResult["content"] = [];
  for (const { name, kind } of files.filter((file) => file.kind === "png" || file.kind === "csv")) {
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
  const texts = [result.workflow === "check" ? "" : result.text, summary(result)].filter(Boolean);
  return {
    content: [...texts.map((text) => ({ type: "text", text }) as const), ...(await attachments(agent, result))],
    structuredContent: result,
    isError: result.status === "failed",
  };
}
