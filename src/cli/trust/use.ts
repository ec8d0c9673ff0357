import type { AgentOptions } from "../../agent/options.ts";
import { searchFor } from "../../agent/request.ts";
import { WORKFLOWS } from "../../core/choices.ts";
import { createModels } from "../../models/models.ts";
import type { Guarded, Purpose } from "./guarded.ts";

/** These go by stored runs and by requests to come, so any setting may be used. */
const OPEN_ENDED = ["serve", "worker", "mcp", "resume"];

/** What the commands that start no run may use. The rest of `runs` only opens the database. */
const PURPOSES: Record<string, Purpose[]> = {
  trust: [],
  doctor: [],
  graph: [],
  inspect: ["network"],
  index: ["network", "sources", "model"],
  search: ["network", "sources", "search", "model"],
};

/** Whether a command would use a setting, given `options`, which hold it. Nothing is called to find out. */
export function wouldUse(setting: Guarded, command: string, options: AgentOptions): boolean {
  const workflow = WORKFLOWS.find((name) => name === command);
  if (OPEN_ENDED.includes(command)) return true;
  if (!workflow) return (PURPOSES[command] ?? ["database"]).includes(setting.purpose);

  const models = Object.values(createModels({ ...options, env: options.env ?? {} })).map(({ name }) => name);
  const provider = `${setting.name.split("_")[0]?.toLowerCase()}/`;
  const uses: Record<Purpose, boolean> = {
    model: [...models, options.embeddings].some((name) => name?.startsWith(provider)),
    search: searchFor(options, workflow) !== "none" || options.after !== undefined,
    tools: models.length > 0,
    python: options.engine === "python" || options.after !== undefined,
    network: true,
    database: true,
    sources: true,
    server: false,
  };
  return uses[setting.purpose];
}
