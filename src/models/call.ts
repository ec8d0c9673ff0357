import type { Role } from "../core/choices.ts";
import { BudgetError } from "../core/errors.ts";
import type { Charge, RunContext, StepScope } from "../core/run-context.ts";
import { backoffMs, wait, within } from "../core/waiting.ts";
import type { ChatReply, ChatRequest, Feature, TokenUsage } from "./chat.ts";
import { diagnose, LONGEST_WAIT_MS, mayPass, type RequestFault } from "./diagnose.ts";
import type { Endpoint } from "./endpoint.ts";
import { explain, printable } from "./explain.ts";
import { estimateTokens, fit, type UnfittedPrompt } from "./fit.ts";

const NOTHING: Charge = { inputTokens: 0, outputTokens: 0, costUsd: 0 };
const MOST_ADJUSTMENTS = 8;
const MOST_RECONNECTIONS = 4;
/** A slow model's pace, by which a long reply is given more time. */
const SLOWEST_TOKENS_PER_SECOND = 20;
const SMALLEST_REPLY = 256;
/** The most of a context window that is kept for the reply. */
export const REPLY_SHARE = 0.4;
/** With less material than this, a call is not worth what is left of the budget. */
const SMALLEST_PROMPT = 1000;

export interface CallReply extends ChatReply {
  /** How many items of the draft did not fit. */
  shortened: number;
}

interface FittedRequest {
  request: ChatRequest;
  /** The estimate before and after correcting it by what the model has shown. */
  estimate: number;
  inputTokens: number;
  shortened: number;
}

/** One step's requests to a model: fitted, paced and paid for, and sent again until one is answered. */
export class ModelCall {
  readonly #role: Role;
  readonly #endpoint: Endpoint;
  readonly #draft: UnfittedPrompt;
  readonly #run: RunContext;
  readonly #scope: StepScope;
  /** Features that this call leaves out on a guess. */
  readonly #suspects = new Set<Feature>();
  #failures = 0;
  #adjustments = 0;

  constructor(role: Role, endpoint: Endpoint, draft: UnfittedPrompt, run: RunContext, scope: StepScope) {
    this.#role = role;
    this.#endpoint = endpoint;
    this.#draft = draft;
    this.#run = run;
    this.#scope = scope;
  }

  async answer(): Promise<CallReply> {
    const { learnt } = this.#endpoint;
    for (;;) {
      const outcome = await learnt.pacer.gate.pass(this.#scope.signal, () => this.#attempt());
      if ("ending" in outcome) {
        for (const feature of this.#suspects) learnt.refused.add(feature);
        learnt.hasAnswered = true;
        return outcome;
      }
      await this.#recover(outcome.diagnosis, outcome.attempt);
    }
  }

  /** The largest request that the model takes, within `allowed` tokens for prompt and reply together. */
  #prepare(allowed = Number.POSITIVE_INFINITY): FittedRequest {
    const { learnt, listing, setting } = this.#endpoint;
    const { system, schema, tools, mustAnswer, replyTokens, reasoningTokens } = this.#draft;
    const { contextWindow } = listing();
    const total = Math.min(contextWindow, learnt.contextWindow, learnt.pacer.tokensPerMinute, allowed) * 0.97;
    const replyRoom = Math.min(replyTokens, total * REPLY_SHARE) + Math.min(reasoningTokens, total * 0.1);
    const { messages, tokens, shortened } = fit(this.#draft, (total - replyRoom) / learnt.density);

    const inputTokens = Math.ceil(tokens * learnt.density);
    const left = Math.max(total - inputTokens, SMALLEST_REPLY);
    const maxTokens = Math.floor(Math.min(replyTokens + reasoningTokens, left, learnt.maxOutputTokens));
    const { reasoningEffort } = setting;
    const without = new Set([...learnt.refused, ...this.#suspects]);
    const request = { system, messages, schema, tools, mustAnswer, maxTokens, contextWindow, reasoningEffort, without };
    return { request, estimate: tokens, inputTokens, shortened };
  }

  #charge(usage: TokenUsage, statedCost?: number): Charge {
    const { listing, setting } = this.#endpoint;
    const listed = listing().pricing?.(usage) ?? null;
    const costUsd = setting.price ? listed : (statedCost ?? listed);
    return { inputTokens: usage.input, outputTokens: usage.output, costUsd };
  }

  /** Holds budget for the request, making it smaller while the budget does not cover it. */
  async #reserve(): Promise<{ attempt: FittedRequest; settle: (actual: Charge) => void }> {
    for (let attempt = this.#prepare(); ; ) {
      const { inputTokens: input, request } = attempt;
      try {
        // At worst all of the prompt is written to the provider's cache, which costs more than reading it.
        const atMost = this.#charge({ input, output: request.maxTokens, cacheWrite: input });
        return { attempt, settle: await this.#scope.reserve(this.#role, atMost) };
      } catch (error) {
        if (!(error instanceof BudgetError)) throw error;
        const size = input + request.maxTokens;
        attempt = this.#prepare(size * 0.75);
        const isStarved = attempt.shortened > 0 && attempt.inputTokens < SMALLEST_PROMPT;
        const isCramped = attempt.request.maxTokens < Math.min(this.#draft.replyTokens / 4, request.maxTokens);
        if (isStarved || isCramped || attempt.inputTokens + attempt.request.maxTokens >= size) throw error;
      }
    }
  }

  async #pace(tokens: number): Promise<void> {
    const { pacer } = this.#endpoint.learnt;
    const waitMs = pacer.book(tokens);
    if (waitMs >= 2000) this.#announce("keeping to the rate limit", waitMs);
    try {
      await wait(waitMs, this.#scope.signal);
    } catch (error) {
      pacer.correct(-tokens);
      throw error;
    }
  }

  async #attempt(): Promise<CallReply | { diagnosis: RequestFault; attempt: FittedRequest }> {
    const { learnt, setting } = this.#endpoint;
    const { pacer } = learnt;
    const client = await this.#endpoint.client();
    const booked = this.#prepare().inputTokens;
    await this.#pace(booked);

    let charge = NOTHING;
    let paced = 0;
    const { attempt, settle } = await this.#reserve().catch((error: unknown) => {
      pacer.correct(-booked);
      throw error;
    });
    const { request, inputTokens } = attempt;
    const seconds =
      setting.timeoutSeconds ?? Math.max(setting.usualTimeoutSeconds, request.maxTokens / SLOWEST_TOKENS_PER_SECOND);
    // Stands if the reply turns out to be unreadable, and so tells no usage.
    const onAnswered = (): void => {
      charge = this.#charge({ input: inputTokens, output: 0 });
    };
    try {
      const reply = await within(seconds * 1000, this.#scope.signal, (signal) =>
        client(request, { role: this.#role, signal, observe: (headers) => pacer.observe(headers), onAnswered }),
      );
      const output = estimateTokens(reply.text + JSON.stringify(reply.calls));
      const usage = reply.usage?.input ? reply.usage : { input: inputTokens, output };
      charge = this.#charge(usage, reply.costUsd);
      paced = usage.input - (usage.cacheRead ?? 0) + usage.output;
      return { ...reply, usage, shortened: attempt.shortened };
    } catch (error) {
      this.#scope.signal.throwIfAborted();
      return { diagnosis: diagnose(error, request), attempt };
    } finally {
      pacer.correct(paced - booked);
      settle(charge);
    }
  }

  /** Learns from the failure and waits as long as it calls for, or throws if another attempt cannot do better. */
  async #recover(diagnosis: RequestFault, attempt: FittedRequest): Promise<void> {
    const { learnt, setting } = this.#endpoint;
    const stop = (): Error => explain(diagnosis, this.#role, this.#endpoint);
    if ("tokensPerMinute" in diagnosis && diagnosis.tokensPerMinute) {
      learnt.pacer.limitTokens(diagnosis.tokensPerMinute);
    }
    if (this.#adjust(diagnosis, attempt)) {
      if (++this.#adjustments > MOST_ADJUSTMENTS) throw stop();
      return this.#announce(diagnosis.reason, 0);
    }
    if (!mayPass(diagnosis)) throw stop();

    const reconnections = learnt.hasAnswered ? MOST_RECONNECTIONS : 1;
    const retries = diagnosis.kind === "unreachable" ? Math.min(setting.retries, reconnections) : setting.retries;
    const asked = "waitMs" in diagnosis ? diagnosis.waitMs : undefined;
    if (++this.#failures > retries || (asked ?? 0) > LONGEST_WAIT_MS) throw stop();
    // A rate limit is counted by the minute, so waits for one must add up to more than that.
    const backoff = backoffMs(this.#failures + (diagnosis.kind === "throttled" ? 1 : 0));
    const waitMs = asked === undefined ? backoff : Math.round(asked * (1 + Math.random() / 10));
    if (diagnosis.kind === "throttled") learnt.pacer.pause(asked ?? waitMs);
    if (diagnosis.kind === "crowded") learnt.pacer.gate.width = 1;
    this.#announce(diagnosis.reason, waitMs);
    await wait(waitMs, this.#scope.signal);
  }

  /** Changes what the next attempt sends, where that is the cure. */
  #adjust(diagnosis: RequestFault, { request, estimate, inputTokens }: FittedRequest): boolean {
    const { learnt } = this.#endpoint;
    switch (diagnosis.kind) {
      case "unsupported":
        this.#suspects.add(diagnosis.feature);
        return true;
      case "rejected":
        // Not every server says that it is the schema that it cannot take.
        if (!request.schema || request.without.has("schema")) return false;
        this.#suspects.add("schema");
        return true;
      case "output_limit":
        learnt.maxOutputTokens = diagnosis.maxOutputTokens;
        return true;
      case "overflow": {
        const size = inputTokens + request.maxTokens;
        const shrinks = (): boolean => {
          const next = this.#prepare();
          return next.estimate < estimate || next.request.maxTokens < request.maxTokens;
        };
        learnt.density = Math.max(learnt.density, Math.min((diagnosis.promptTokens ?? 0) / estimate, 3));
        learnt.contextWindow = Math.min(learnt.contextWindow, diagnosis.contextWindow ?? Number.POSITIVE_INFINITY);
        if (shrinks()) return true;
        // The server named no limit that helps, so guess at one, and keep the guess only if it changes the request.
        const known = learnt.contextWindow;
        learnt.contextWindow = Math.min(known, size * 0.6);
        if (this.#prepare().estimate < estimate || (request.maxTokens > SMALLEST_REPLY && shrinks())) return true;
        learnt.contextWindow = known;
        return false;
      }
      default:
        return false;
    }
  }

  #announce(reason: string, waitMs: number): void {
    this.#run.emit({ type: "step.retrying", label: this.#role, reason: printable(reason, this.#endpoint), waitMs });
  }
}
