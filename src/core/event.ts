import { z } from "zod";
import { ENCODER_KINDS } from "./encoders.ts";
import { Notice, Status, Usage } from "./result.ts";

export const StepKind = z.enum(["model", "search", "fetch", "tool", "code", "encoder"]);
export type StepKind = z.infer<typeof StepKind>;

function event<Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(type), ...shape });
}

/** How far long work has come: the reading of files, or an encoder's download, in bytes, or its work, in texts. */
const WorkProgress = z.object({
  stage: z.enum(["read", "download", "encode"]),
  /** Absent while files are read. */
  encoder: z.enum(ENCODER_KINDS).optional(),
  done: z.number(),
  total: z.number(),
});
export type WorkProgress = z.infer<typeof WorkProgress>;

const step = { key: z.string(), kind: StepKind, label: z.string() };

export const EventBody = z.discriminatedUnion("type", [
  event("run.started", {
    workflow: z.string(),
    lang: z.string(),
    resumed: z.boolean(),
    /** Each role's model; empty with no model. */
    models: z.record(z.string(), z.string()),
    sources: z.array(z.string()),
    /** Where requests go, by provider or search service, when that is not its own address. */
    addresses: z.record(z.string(), z.string()).optional(),
  }),
  event("sources.read", { files: z.number(), changed: z.number(), skipped: z.number() }),
  event("node.started", { node: z.string(), scope: z.string() }),
  event("node.finished", { node: z.string(), scope: z.string() }),
  event("plan", { items: z.array(z.string()) }),
  /** One of several workers that run side by side: a researcher, or a step of a plan. */
  event("branch.started", { branch: z.string(), title: z.string() }),
  event("branch.finished", { branch: z.string(), title: z.string(), evidence: z.number(), failed: z.boolean() }),
  event("step.started", step),
  event("step.finished", { ...step, ms: z.number(), error: z.string().optional() }),
  event("step.retrying", { label: z.string(), reason: z.string(), waitMs: z.number() }),
  event("progress", WorkProgress.shape),
  /** A section of a long report, once it is checked: Markdown with no footnotes and no unconfirmed fact. */
  event("section", { index: z.number(), total: z.number(), title: z.string(), text: z.string() }),
  event("verdict", { accepted: z.boolean(), reason: z.string() }),
  /** The delivered claims by their standing. Runs from before the last two were counted lack them. */
  event("claims.checked", {
    supported: z.number(),
    unchecked: z.number(),
    unsupported: z.number(),
    opinion: z.number().optional(),
    removed: z.number().optional(),
  }),
  /** The run's totals so far, after each request to a model. */
  event("usage", { usage: Usage }),
  event("warning", Notice.shape),
  event("gap", Notice.shape),
  /** The last event, until the run is resumed. */
  event("run.finished", { status: Status }),
]);
export type EventBody = z.infer<typeof EventBody>;

export const RunEvent = z.intersection(z.object({ runId: z.string(), seq: z.number(), at: z.string() }), EventBody);
export type RunEvent = z.infer<typeof RunEvent>;
