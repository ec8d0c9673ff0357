import { z } from "zod";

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
export type Values = { [name: string]: string | number | boolean | string[] | Notice | Notice[] | undefined };
export type Notice = { code: string; message: string; values?: Values };

const Values: z.ZodType<Values> = z
  .record(
    z.string(),
    z
      .union([
        z.string(),
        z.number(),
        z.boolean(),
        z.array(z.string()),
        z.lazy(() => Notice),
        z.array(z.lazy(() => Notice)),
      ])
      .optional(),
  )
  .meta({ id: "Values" });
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

const Span = z.tuple([z.number(), z.number()]);

const Place = z.object({
  /** The evidence's label, such as E12. */
  evidence: z.string(),
  /** The sentence or the row that holds the value, in the source's own words. */
  quote: z.string(),
  /** As the source writes it. */
  value: z.string(),
  locator: z.string().optional(),
});
const CellBinding = Place.extend({
  kind: z.literal("cell"),
  row: z.string(),
  column: z.string(),
  /** The row and the column in the whole table, from 0. */
  place: Span.optional(),
});
const SpanBinding = Place.extend({ kind: z.literal("span") });
const FormulaBinding = z.object({
  kind: z.literal("formula"),
  /** "250 − 200 = 50" */
  working: z.string(),
  operands: z.array(z.discriminatedUnion("kind", [CellBinding, SpanBinding])),
});

/** Where a figure comes from. Whoever proposed it, code has checked it. */
export const Binding = z.discriminatedUnion("kind", [CellBinding, SpanBinding, FormulaBinding]);
export type Binding = z.infer<typeof Binding>;

export const ClaimFigure = z.object({
  text: z.string(),
  /** Where it stands in the claim's text. */
  span: Span,
  /**
   * proved: the cell that the sentence names holds it, or code computed it from such.
   * found: an equal value stands in the evidence. Whether it is of the same thing is part of the meaning.
   * given: it is the user's own, and confirms nothing.
   * open: code can say nothing for or against it.
   * refuted: the evidence has another value for it, or none.
   */
  status: z.enum(["proved", "found", "given", "open", "refuted"]),
  binding: Binding.optional(),
  /** The right value, where code knows it, spelled so that it can take the place of `text`. */
  expected: z.string().optional(),
});
export type ClaimFigure = z.infer<typeof ClaimFigure>;

/** A quotation that the claim gives in another language than its source. */
export const Translation = z.object({ text: z.string(), evidence: z.string(), original: z.string() });
export type Translation = z.infer<typeof Translation>;

export const Claim = z.object({
  id: z.string(),
  /** Plain text, without citation marks. */
  text: z.string(),
  /** Where it stands in the result's text; null when it was removed. */
  span: Span.nullable(),
  kind: z.enum(["fact", "opinion"]),
  status: z.enum(["supported", "unsupported", "unchecked"]),
  checkedBy: z.array(z.enum(["rules", "entailment", "judge"])),
  evidence: z.array(Citation),
  calculation: z.string().optional(),
  figures: z.array(ClaimFigure).optional(),
  translations: z.array(Translation).optional(),
  /** Of a key finding: how many independent sources each bear all of it out, if several do. */
  independentSources: z.int().optional(),
  /** What settled its meaning: that it is a near copy, that it says no more than its cells, or who read it. */
  readBy: z.enum(["copy", "cells", "entailment", "judge"]).optional(),
  problems: z.array(Notice),
});
export type Claim = z.infer<typeof Claim>;

/** A cited source. Ids run S1, S2, … in the order of first citation. */
export const CitedSource = z.object({
  id: z.string(),
  title: z.string(),
  uri: z.string(),
  publishedAt: z.string().optional(),
  authors: z.array(z.string()).optional(),
  doi: z.string().optional(),
  retracted: z.boolean().optional(),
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

/** Something that the request leaves unclear, and what the plan assumes unless it is told otherwise. */
export const Question = z.object({ question: z.string(), assumption: z.string() });
export type Question = z.infer<typeof Question>;

/** What work of its kind usually takes. A run on few sources takes far less. */
export const Estimate = z.object({
  calls: z.number(),
  tokens: z.number(),
  /** Null when a model's price is unknown. */
  costUsd: z.number().nullable(),
  seconds: z.number(),
});
export type Estimate = z.infer<typeof Estimate>;

export const Result = z.object({
  formatVersion: z.literal(1),
  id: z.string(),
  workflow: z.string(),
  input: z.string(),
  lang: z.string(),
  createdAt: z.string(),
  status: Status,
  plan: z.array(z.string()),
  /** While paused: what the planner would like to know, and what going on is likely to take. */
  questions: z.array(Question).optional(),
  estimate: Estimate.optional(),
  /** The deliverable, in Markdown, with citations as footnotes. */
  text: z.string(),
  claims: z.array(Claim),
  /** The stretches of the text that code wrote from cells, such as result tables, each with its SHA-256. They are no claims. */
  computed: z.array(z.object({ span: Span, hash: z.string() })).optional(),
  sources: z.array(CitedSource),
  files: z.array(ResultFile),
  /** What was asked for and is missing. */
  gaps: z.array(Notice),
  warnings: z.array(Notice),
  usage: Usage,
  error: Notice.extend({ hint: z.string() }).optional(),
});
export type Result = z.infer<typeof Result>;

/** What a run that waits for approval puts before the user. */
export type Pause = Pick<Result, "plan" | "questions" | "estimate">;

/** A verified text with its claims and the sources that they cite. */
export type Deliverable = Pick<Result, "text" | "claims" | "sources" | "computed">;

export const RunSummary = Result.pick({ id: true, workflow: true, status: true, input: true, createdAt: true }).extend({
  /** The names of the files that were uploaded for it, if any were. */
  uploads: z.array(z.string()).optional(),
});
export type RunSummary = z.infer<typeof RunSummary>;
