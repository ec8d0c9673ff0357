import { resolve } from "node:path";
import { SOURCES_ON_REQUEST, type WorkflowName } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { Models } from "../core/model.ts";
import { type Doc, RunOptions, type RunRequest } from "../core/request.ts";
import { checkDocs } from "../search/docs.ts";
import { isUpload } from "../store/uploads.ts";
import { detectLanguage } from "../text/script.ts";
import { checkInputSize } from "./input-limits.ts";
import { emptyInput } from "./messages.ts";
import type { Options } from "./options.ts";

/** A run may be resumed from another folder. */
export function absolute<T extends Doc>(doc: T): T | string {
  return typeof doc === "string" && !/^[a-z]{2,}:/i.test(doc) ? resolve(doc) : doc;
}

function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** The search that goes with the user's own sources, unless they name one: none. */
export function searchFor(
  { search, docs = [], data = [] }: Options,
  workflow: WorkflowName,
): NonNullable<RunOptions["search"]> {
  return search ?? (docs.length + data.length > 0 || SOURCES_ON_REQUEST.includes(workflow) ? "none" : "auto");
}

/** What is stored with a run: its input and its settings, with every default that could later differ made explicit. */
export function buildRequest(workflow: WorkflowName, input: string, options: Options, models: Models): RunRequest {
  if (typeof input !== "string" || input.trim() === "") throw emptyInput.error(UsageError, { workflow });
  checkInputSize(workflow, input, options);
  checkDocs([...(options.docs ?? []), ...(options.data ?? [])].filter((doc) => !isUpload(doc)));

  const search = searchFor(options, workflow);
  // A follow-up on private files must not turn to the web unasked: it searches where the earlier run did.
  const searchesAsBefore = options.after && !options.search && search !== "none";
  const storable = Object.entries(options).filter(([name]) => name in RunOptions.shape);
  const stored = RunOptions.parse({
    ...Object.fromEntries(storable),
    docs: options.docs?.map(absolute),
    data: options.data?.map(absolute),
    out: options.out && resolve(options.out),
    search: searchesAsBefore ? undefined : search,
    depth: workflow === "research" ? options.depth : undefined,
    model: "none",
    roles: Object.fromEntries(Object.entries(models).map(([role, model]) => [role, model.name])),
  });
  const text = workflow === "check" ? input : input.trim();
  return { workflow, input: text, lang: options.lang ?? detectLanguage(text), today: today(), options: stored };
}
