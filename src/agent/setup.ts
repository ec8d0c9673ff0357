import { z } from "zod";
import { UsageError } from "../core/errors.ts";
import { Budget } from "../core/request.ts";
import { WORKFLOWS, type WorkflowName } from "../core/result.ts";
import { limitsOf } from "../runs/limits.ts";
import { checkDocs } from "../search/docs.ts";
import { Assembly } from "./assembly.ts";
import type { AgentOptions } from "./options.ts";
import { searchFor } from "./request.ts";

const Offer = z.object({
  name: z.enum(WORKFLOWS),
  /** What it cannot start without. Files that come with a request make up for sources. */
  lacks: z.enum(["model", "sources"]).nullable(),
  /** The search services that it uses when a request brings no files, and when it does. */
  search: z.array(z.string()),
  searchWithFiles: z.array(z.string()),
});

/** What a run would work with, known before it starts. */
export const Setup = z.object({
  /** Each role's model; empty with no model. */
  models: z.record(z.string(), z.string()),
  docs: z.array(z.string()),
  data: z.array(z.string()),
  workflows: z.array(Offer),
  budget: Budget.required(),
  /** What holds for a request that does not say. */
  defaults: z.object({ approve: z.boolean(), strict: z.boolean() }),
});
export type Setup = z.infer<typeof Setup>;

function lackOf(parts: Assembly, workflow: WorkflowName): "model" | "sources" | null {
  try {
    parts.prepare(workflow, "?");
    return null;
  } catch (error) {
    if (error instanceof UsageError && error.code === "needs_model") return "model";
    if (error instanceof UsageError && error.code === "needs_sources") return "sources";
    throw error;
  }
}

/** Throws a UsageError for settings with which no run could start. It calls no service. */
export async function describeSetup(options: AgentOptions): Promise<Setup> {
  const parts = new Assembly(options);
  try {
    const { docs = [], data = [], budget, approve = false, strict = false } = parts.settings;
    checkDocs([...docs, ...data]);
    const services = (workflow: WorkflowName, files: string[]): string[] => [
      ...parts.web({ search: searchFor({ ...parts.settings, data: [...data, ...files] }, workflow) }).services,
    ];
    return {
      models: Object.fromEntries(Object.entries(parts.models(parts.settings)).map(([role, { name }]) => [role, name])),
      docs: docs.map((doc) => (typeof doc === "string" ? doc : doc.title)),
      data,
      workflows: WORKFLOWS.map((name) => ({
        name,
        lacks: lackOf(parts, name),
        search: services(name, []),
        searchWithFiles: services(name, ["a file"]),
      })),
      budget: limitsOf(budget),
      defaults: { approve, strict },
    };
  } finally {
    await parts.close();
  }
}
