import { z } from "zod";

export const WORKFLOWS = ["research", "analyze", "solve", "write", "ask", "check"] as const;
export type WorkflowName = (typeof WORKFLOWS)[number];

export const Status = z.enum([
  "complete",
  "partial",
  "no_evidence",
  "paused",
  "cancelled",
  "failed",
  "queued",
  "running",
  "interrupted",
]);
export type Status = z.infer<typeof Status>;

/** What a message is made from: see `message`. */
export type Values = { [name: string]: string | number | boolean | string[] | Notice | undefined };
export type Notice = { code: string; message: string; values?: Values };

const Values: z.ZodType<Values> = z.record(
  z.string(),
  z.union([z.string(), z.number(), z.boolean(), z.array(z.string()), z.lazy(() => Notice)]).optional(),
);
export const Notice = z.object({ code: z.string(), message: z.string(), values: Values.optional() });

export const Citation = z.object({
  /** The evidence's label, such as E12. */
  id: z.string(),
  /** The id of an entry in the result's `sources`. */
  source: z.string(),
  /** The source's own words. */
  quote: z.string(),
  locator: z.string().optional(),
});
export type Citation = z.infer<typeof Citation>;

export const Claim = z.object({
  id: z.string(),
  /** Plain text, without citation marks. */
  text: z.string(),
  /** Where it stands in the result's text; null when it was removed. */
  span: z.tuple([z.number(), z.number()]).nullable(),
  kind: z.enum(["fact", "opinion"]),
  status: z.enum(["supported", "unsupported", "unchecked"]),
  checkedBy: z.array(z.enum(["rules", "entailment", "judge"])),
  evidence: z.array(Citation),
  calculation: z.string().optional(),
  problems: z.array(Notice),
});
export type Claim = z.infer<typeof Claim>;

/** A cited source. Ids run S1, S2, … in the order of first citation. */
export const CitedSource = z.object({
  id: z.string(),
  title: z.string(),
  uri: z.string(),
  publishedAt: z.string().optional(),
});
export type CitedSource = z.infer<typeof CitedSource>;

export const ResultFile = z.object({ name: z.string(), kind: z.string(), path: z.string().optional() });
export type ResultFile = z.infer<typeof ResultFile>;

const Spending = z.object({
  calls: z.number(),
  inputTokens: z.number(),
  outputTokens: z.number(),
  /** Null when a model's price is unknown. */
  costUsd: z.number().nullable(),
});
export type Spending = z.infer<typeof Spending>;

export const Usage = Spending.extend({ byRole: z.record(z.string(), Spending).optional() });
export type Usage = z.infer<typeof Usage>;

export const Result = z.object({
  formatVersion: z.literal(1),
  id: z.string(),
  workflow: z.string(),
  input: z.string(),
  lang: z.string(),
  createdAt: z.string(),
  status: Status,
  plan: z.array(z.string()),
  /** The deliverable, in Markdown, with citations as footnotes. */
  text: z.string(),
  claims: z.array(Claim),
  sources: z.array(CitedSource),
  files: z.array(ResultFile),
  /** What was asked for and is missing. */
  gaps: z.array(Notice),
  warnings: z.array(Notice),
  usage: Usage,
  error: Notice.extend({ hint: z.string() }).optional(),
});
export type Result = z.infer<typeof Result>;

/** A verified text with its claims and the sources that they cite. */
export type Deliverable = Pick<Result, "text" | "claims" | "sources">;

export const RunSummary = Result.pick({ id: true, workflow: true, status: true, input: true, createdAt: true });
export type RunSummary = z.infer<typeof RunSummary>;
