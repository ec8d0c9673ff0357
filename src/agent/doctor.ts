import { probePython } from "../analysis/python/probe.ts";
import { messageOf, UratoriError } from "../core/errors.ts";
import { downloadBytes } from "../encoders/catalog.ts";
import { providerStatus } from "../models/providers.ts";
import { checkDocs } from "../search/docs.ts";
import { chooseServices, serviceStatus } from "../search/web/services.ts";
import { Assembly } from "./assembly.ts";
import type { AgentOptions } from "./options.ts";
import { searchFor } from "./request.ts";

export interface Diagnosis {
  area: "This folder" | "Models" | "Keys" | "Search" | "Encoders" | "Analysis" | "Store";
  name: string;
  /** missing: optional, and not set up. broken: set up so that runs will fail. */
  state: "ok" | "missing" | "broken";
  detail: string;
  remedy?: string;
}

type Observation = Omit<Diagnosis, "area">;

function models(parts: Assembly): Observation[] {
  const roles = Object.entries(parts.models(parts.withDefaults()));
  if (roles.length === 0) {
    const detail = "research, ask, analyze and check work by extraction and rules; solve and write need a model";
    return [
      {
        name: "none",
        state: "missing",
        detail,
        remedy: "Set one of the keys below, or name a local model: --model ollama/NAME.",
      },
    ];
  }
  return [...new Set(roles.map(([, model]) => model.name))].map((name) => ({
    name,
    state: "ok",
    detail: roles.flatMap(([role, model]) => (model.name === name ? [role] : [])).join(", "),
  }));
}

function keys({ env }: Assembly): Observation[] {
  return providerStatus(env).map(({ name, configured, hasKey, keyName, addressName, origin, defaults }) => {
    if (configured) return { name, state: "ok", detail: `${hasKey ? `${keyName} is set` : "no key"}, ${origin}` };
    const remedy = defaults
      ? `Set ${keyName}.`
      : `Serve it at ${origin} or set ${addressName}, and pass --model ${name}/NAME.`;
    return { name, state: "missing", detail: "", remedy };
  });
}

function search({ env, settings }: Assembly): Observation[] {
  checkDocs([...(settings.docs ?? []), ...(settings.data ?? [])]);
  const chosen = searchFor(settings, "research");
  const inUse = chooseServices(chosen, env).map(({ name }) => name);
  return [
    {
      name: chosen,
      state: "ok",
      detail: inUse.length > 0 ? `uses ${inUse.join(", then ")}` : "the web is not searched",
    },
    ...serviceStatus(env).map(({ name, needs, configured }): Observation => {
      if (!configured) return { name, state: "missing", detail: "", remedy: `Set ${needs}.` };
      return { name, state: "ok", detail: needs ? `${needs} is set` : "needs no key" };
    }),
  ];
}

function encoders({ localEncoders, settings }: Assembly): Observation[] {
  if (settings.encoders === "off") {
    return [
      { name: "off", state: "missing", detail: "words are compared, not meanings", remedy: "Use --encoders auto." },
    ];
  }
  return Object.values(localEncoders.each).map(({ choice, isOnDisk }): Observation => {
    const [name, detail] = [choice.kind, choice.hub?.repository ?? choice.folder];
    if (isOnDisk) return { name, state: "ok", detail };
    const bytes = downloadBytes(choice);
    const size = bytes ? ` (${Math.round(bytes / 1e6)} MB)` : "";
    return { name, state: "missing", detail, remedy: `Download it with \`uratori index\`${size}.` };
  });
}

async function analysis({ env, settings }: Assembly): Promise<Observation[]> {
  const [duckdb, python] = await Promise.all([import("@duckdb/node-api"), probePython(env, settings.unsandboxed)]);
  return [
    { name: "sql", state: "ok", detail: `DuckDB ${duckdb.version()}` },
    python.ok
      ? { name: "python", state: "ok", detail: `${python.versions}; sandbox: ${python.sandbox}` }
      : { name: "python", state: "missing", detail: python.message, remedy: python.hint },
  ];
}

async function store(parts: Assembly): Promise<Observation[]> {
  const { length } = await (await parts.store()).list({});
  const runs = length === 1 ? "1 run" : `${length} runs`;
  return [
    parts.databaseUrl
      ? { name: "PostgreSQL", state: "ok", detail: `URATORI_DATABASE_URL, ${runs}` }
      : { name: "SQLite", state: "ok", detail: `${parts.home}, ${runs}` },
  ];
}

const EXAMINATIONS = {
  Models: models,
  Keys: keys,
  Search: search,
  Encoders: encoders,
  Analysis: analysis,
  Store: store,
};

/** What is set up, and what to do about the rest. No model or search service is called. */
export async function diagnose(options: AgentOptions): Promise<Diagnosis[]> {
  const parts = new Assembly(options);
  const areas = Object.entries(EXAMINATIONS).map(async ([name, examine]): Promise<Diagnosis[]> => {
    const area = name as Diagnosis["area"];
    try {
      return (await examine(parts)).map((finding) => ({ area, ...finding }));
    } catch (error) {
      const remedy = error instanceof UratoriError ? error.hint : undefined;
      return [{ area, name: "error", state: "broken", detail: messageOf(error), remedy }];
    }
  });
  return (await Promise.all(areas).finally(() => parts.close())).flat();
}
