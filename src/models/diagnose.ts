import { messageOf } from "../core/errors.ts";
import { complaintIn, connectionFault, jsonOrUndefined } from "../core/http.ts";
import { retryAfterMs } from "../core/waiting.ts";
import { type ChatRequest, type Feature, ServiceError } from "./chat.ts";

/** What a failed request calls for. */
export type RequestFault = { reason: string } & (
  | {
      kind:
        | "bad_key"
        | "no_credit"
        | "daily_quota"
        | "needs_workspace"
        | "unknown_model"
        | "rejected"
        | "filtered"
        | "no_tools";
    }
  | { kind: "unreachable" | "crowded" }
  | { kind: "transient" | "throttled"; waitMs?: number; tokensPerMinute?: number }
  | { kind: "overflow"; contextWindow?: number; promptTokens?: number; tokensPerMinute?: number }
  | { kind: "output_limit"; maxOutputTokens: number }
  | { kind: "unsupported"; feature: Feature }
);

export const LONGEST_WAIT_MS = 300_000;

const NO_CREDIT =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)|budget_exceeded|credit balance is too low|API usage limits/i;
const DAILY_QUOTA = /per[ -]?day|daily (quota|limit)/i;
const OVERFLOW =
  /context[_ ](length|size|window|limit)|prompt is too long|input token count.*exceeds|too many tokens|request[_ ]too[_ ]large|input length/i;
const UNKNOWN_MODEL =
  /model_not_found|(invalid|unknown|no such) model|not a valid model|model.{0,80}(not found|does not exist)/i;
const NO_TOOLS =
  /(?:not|n't) support\w* (?:for )?["'`]?(?:tool|function)(?!_choice)|(?:tools?|function)(?: calling| use| param\w*)?["'`]? (?:is |are )?(?:not supported|unsupported|requires)|(?:unsupported|unknown|unrecognized) [\w ]*:? ["'`]?tools|enable-auto-tool-choice|endpoints found that support tool/i;
const FILTERED = /content[_ ](filter|policy|management)|moderation|flagged/i;

/** Servers word their limits in many ways. */
const WINDOW =
  /(?:n_ctx"?:\s*|maximum context length is |tokens > |tokens allowed \(|context length of (?:only )?)(\d+)/i;
const PROMPT_SIZE = /(?:n_prompt_tokens"?:\s*|resulted in |too long: |input token count \()(\d+)/i;
const TOKENS_PER_MINUTE = /\(TPM\): Limit (\d+)|([\d,]+) input tokens per minute/i;
const OUTPUT_LIMIT =
  /at most (\d+) completion tokens|max_tokens: \d+ > (\d+)|range of max_tokens is \[1, (\d+)|to (\d+) \(exclusive\)/i;

const FEATURES: readonly [Feature, RegExp, (request: ChatRequest) => unknown][] = [
  ["encrypted_reasoning", /encrypted.content/i, (request) => request.tools],
  ["reasoning", /reasoning_effort/i, (request) => request.tools],
  [
    "schema",
    /response_?format|schema|grammar|structured output|output_config|requested parameters/i,
    (request) => request.schema,
  ],
  ["tool_choice", /tool_choice/i, (request) => request.mustAnswer],
  ["max_tokens", /max_tokens/i, () => true],
  ["system", /system (role|message|prompt)|support 'system'|developer instruction|roles must alternate/i, () => true],
];

function numberIn(text: string, pattern: RegExp): number | undefined {
  return Number(pattern.exec(text)?.slice(1).find(Boolean)?.replaceAll(",", "")) || undefined;
}

function diagnoseReply({ status, message: body, headers }: ServiceError, request?: ChatRequest): RequestFault {
  const words = complaintIn(jsonOrUndefined(body)) ?? body.replace(/<[^>]*>/g, " ");
  const reason = `${status ? `HTTP ${status}` : ""} ${words.replace(/\s+/g, " ").trim()}`.trim();
  const delay = numberIn(body, /"retryDelay":\s*"([\d.]+)s"/);
  const waitMs = retryAfterMs(headers) ?? (delay && delay * 1000);
  const tokensPerMinute = numberIn(body, TOKENS_PER_MINUTE);

  if (NO_CREDIT.test(body) || (status === 402 && waitMs === undefined)) return { kind: "no_credit", reason };
  if (status === 429 && DAILY_QUOTA.test(body)) return { kind: "daily_quota", reason };
  if (status < 500 && /workspace[-_ ]id/i.test(body)) return { kind: "needs_workspace", reason };
  if (status === 401 || /API_KEY_INVALID/.test(body)) return { kind: "bad_key", reason };
  if (status === 407) return { kind: "unreachable", reason };
  if ((status === 429 && !/request too large/i.test(body)) || status === 402) {
    return { kind: "throttled", reason, waitMs, tokensPerMinute };
  }
  // llama.cpp's slots share one cache, which parallel requests can fill although each of them fits.
  if (status === 500 && /context size has been exceeded|KV cache/i.test(body)) return { kind: "crowded", reason };
  const maxOutputTokens = (numberIn(body, OUTPUT_LIMIT) ?? 0) - Number(body.includes("(exclusive)"));
  if (maxOutputTokens > 0 && maxOutputTokens < (request?.maxTokens ?? 0))
    return { kind: "output_limit", reason, maxOutputTokens };
  if (status === 413 || OVERFLOW.test(body)) {
    const [contextWindow, promptTokens] = [numberIn(body, WINDOW), numberIn(body, PROMPT_SIZE)];
    return { kind: "overflow", reason, contextWindow, promptTokens, tokensPerMinute };
  }
  if (status < 500 && FILTERED.test(body)) return { kind: "filtered", reason };

  const refused = FEATURES.find(
    ([name, words, isUsed]) => request && !request.without.has(name) && isUsed(request) && words.test(body),
  );
  if (refused && status <= 501) return { kind: "unsupported", reason, feature: refused[0] };
  if (request?.tools && NO_TOOLS.test(body)) return { kind: "no_tools", reason };
  if (status === 408 || status === 409 || status >= 500) return { kind: "transient", reason, waitMs };
  if (status === 404 || UNKNOWN_MODEL.test(body)) return { kind: "unknown_model", reason };
  return { kind: status === 403 ? "bad_key" : "rejected", reason };
}

export function diagnose(error: unknown, request?: ChatRequest): RequestFault {
  if (error instanceof ServiceError) return diagnoseReply(error, request);
  const fault = connectionFault(error);
  return fault ? { kind: "unreachable", reason: fault } : { kind: "transient", reason: messageOf(error) };
}

/** Whether the same request may succeed after a wait. */
export function mayPass({ kind }: RequestFault): boolean {
  return ["transient", "throttled", "crowded", "unreachable"].includes(kind);
}
