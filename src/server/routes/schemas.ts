import { z } from "zod";
import { Setup } from "../../agent/setup.ts";
import { WORKFLOWS } from "../../core/choices.ts";
import { Approval, Budget, ReadOptions, RunOptions } from "../../core/request.ts";
import { Claim, RunSummary } from "../../core/result.ts";

export const MOST_UPLOADS = 100;

const UploadId = z.string().regex(/^upload:[0-9a-f]{32}\/[^/\\]+$/, "must be an id from POST /api/uploads");
const Uploads = z.array(UploadId).max(MOST_UPLOADS);
const LowerBudget = Budget.describe("No limit may be above the server's own");

/** An allow-list: an option that is added to the agent stays out of a request's reach until it is named here. */
export const RequestOptions = RunOptions.pick({
  rounds: true,
  depth: true,
  lang: true,
  instructions: true,
  strict: true,
  sql: true,
  engine: true,
  read: true,
  readFor: true,
  approve: true,
  after: true,
  revise: true,
}).extend({
  docs: Uploads.optional().describe("Uploads to read as sources, beside the server's own"),
  data: Uploads.optional().describe("Uploads to read as tables, beside the server's own"),
  budget: LowerBudget.optional(),
});
export type RequestOptions = z.infer<typeof RequestOptions>;

export const NewRun = z.strictObject({
  workflow: z.enum(WORKFLOWS),
  input: z.string().regex(/\S/, "must not be empty").describe("The question or task; for check, the text itself"),
  options: RequestOptions.optional(),
});

export const Resumption = Approval.extend({ budget: LowerBudget.optional() });

export const RunId = z.object({ id: z.string().describe("A run's id, or a prefix that is unique") });

export const ListQuery = z.strictObject({
  q: z.string().max(200).optional().describe("Words that must all be in the run's input or its files' names"),
  limit: z.coerce.number().int().min(1).max(1000).default(100),
  before: z.ulid().optional().describe("The id of the last run on the previous page"),
});

export const EventHeaders = z.object({
  "last-event-id": z
    .string()
    .regex(/^\d{0,9}$/, "must be the id of an event")
    .optional(),
});

export const UploadForm = z.object({ file: z.file("must be a file").meta({ type: "string", format: "binary" }) });
export const PreviewRequest = z.strictObject({ upload: UploadId, read: ReadOptions.optional() });

export const Accepted = z.object({ id: z.string() });
export const Uploaded = z.object({ id: UploadId, name: z.string(), size: z.int() });
export const ServerSetup = Setup.extend({ maxUploadBytes: z.int(), maxUploads: z.int() });
export type ServerSetup = z.infer<typeof ServerSetup>;
export const Graph = z.object({
  nodes: z.array(z.string()),
  edges: z.array(z.object({ from: z.string(), to: z.string(), conditional: z.boolean() })),
});

export const Turn = RunSummary.omit({ uploads: true }).extend({
  options: RequestOptions,
  sources: z.array(z.string()).describe("The names of what it was given to read"),
  opening: z.string().optional().describe("The first few sentences of its result that are supported"),
});
export type Turn = z.infer<typeof Turn>;

const Sentence = Claim.pick({ text: true, status: true });
export const ClaimChanges = z.object({
  added: z.array(Sentence),
  removed: z.array(Sentence),
  changed: z.array(z.object({ before: Sentence, after: Sentence })),
  unchanged: z.int(),
});
export type ClaimChanges = z.infer<typeof ClaimChanges>;
