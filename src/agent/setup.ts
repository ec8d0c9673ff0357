import { z } from "zod";
import { DEPTHS, WORKFLOWS, type WorkflowName } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import { otherAddressesOf } from "../core/model.ts";
import { Budget } from "../core/request.ts";
import { Estimate } from "../core/result.ts";
import { limitsOf } from "../runs/limits.ts";
import { nameOf } from "../search/docs.ts";
import { estimate } from "../workflows/research/depth.ts";
import { Assembly } from "./assembly.ts";
import type { AgentOptions, Options } from "./options.ts";
import { searchFor } from "./request.ts";
import { REVISING } from "./requirements.ts";

const Offer = z.object({
  name: z.enum(WORKFLOWS),
  /** What it cannot start without. Files that come with a request make up for sources. */
  lacks: z.enum(["model", "sources"]).nullable(),
  /** The search services that it uses when a request brings no files, and when it does. */
  search: z.array(z.string()),
  searchWithFiles: z.array(z.string()),
  /** The tools and MCP servers that it may call, beside the built-in ones. */
  tools: z.array(z.string()),
});

/** What a run would work with, known before it starts. */
export const Setup = z.object({
  /** Each role's model; empty with no model. */
  models: z.record(z.string(), z.string()),
  /** Where requests go, by provider or search service, when that is not its own address. */
  addresses: z.record(z.string(), z.string()),
  /** Names, not paths. */
  docs: z.array(z.string()),
  data: z.array(z.string()),
  workflows: z.array(Offer),
  /** The workflows whose reports can be revised. */
  revisable: z.array(z.enum(WORKFLOWS)),
  budget: Budget.required(),
  /** What research usually takes at each depth, with these models. */
  estimates: z.record(z.enum(DEPTHS), Estimate),
  /** What holds for a request that does not say. */
  defaults: z.object({ approve: z.boolean(), strict: z.boolean(), depth: z.enum(DEPTHS) }),
});
export type Setup = z.infer<typeof Setup>;

type Offer = z.infer<typeof Offer>;

const LACKS: Record<string, Offer["lacks"]> = { needs_model: "model", needs_sources: "sources" };
/** An upload is not looked for until a run is submitted. */
const SOME_FILE = "upload:any";

/** Prepares a run without starting it, so that the answer is the one that a real request would get. */
function rehearse(parts: Assembly, workflow: WorkflowName, options: Options): Omit<Offer, "name" | "searchWithFiles"> {
  try {
    const { request } = parts.prepare(workflow, "?", options);
    return { lacks: null, search: [...parts.web(request.options).services], tools: request.tools ?? [] };
  } catch (error) {
    const lacks = error instanceof UsageError && LACKS[error.code];
    if (!lacks) throw error;
    return { lacks, search: [], tools: [] };
  }
}

/** Throws a UsageError for settings with which no run could start. It calls no service. */
export async function describeSetup(options: AgentOptions): Promise<Setup> {
  const parts = new Assembly(options);
  try {
    const { docs = [], data = [], approve = false, strict = false, depth = "standard" } = parts.settings;
    const models = parts.models(parts.settings);
    return {
      models: Object.fromEntries(Object.entries(models).map(([role, { name }]) => [role, name])),
      addresses: {
        ...otherAddressesOf(models),
        ...parts.encoders(parts.settings).otherAddresses,
        ...parts.web({ search: searchFor(parts.settings, "research") }).otherAddresses,
      },
      docs: docs.map(nameOf),
      data: data.map(nameOf),
      workflows: WORKFLOWS.map((name) => ({
        name,
        ...rehearse(parts, name, {}),
        searchWithFiles: rehearse(parts, name, { docs: [...docs, SOME_FILE] }).search,
      })),
      revisable: models.writer ? [...REVISING] : [],
      budget: limitsOf(parts.settings),
      estimates: {
        quick: estimate("quick", models),
        standard: estimate("standard", models),
        deep: estimate("deep", models),
      },
      defaults: { approve, strict, depth },
    };
  } finally {
    await parts.close();
  }
}
