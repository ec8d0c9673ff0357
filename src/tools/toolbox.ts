import type { Env } from "../core/request.ts";
import type { RunContext } from "../core/run-context.ts";
import { unlessAborted } from "../core/waiting.ts";
import type { McpServers, ServerOffer } from "./mcp/servers.ts";
import { mcpUnreachable, toolsWithheld } from "./messages.ts";
import { namedSecrets } from "./secrets.ts";
import type { UserTool } from "./settings.ts";
import { BUILT_IN, type Tool, type Toolbox } from "./tool.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;

interface ToolboxSetup {
  tools: readonly UserTool[];
  servers: McpServers;
  env: Env;
  timeoutSeconds: number | undefined;
}

function report(run: RunContext, listing: ServerOffer): void {
  const { lang } = run.request;
  const { server, failure, withheld } = listing;
  if (failure !== undefined) run.gap(mcpUnreachable.notice(lang, { server, said: failure }));
  if (withheld.length > 0) run.warn(toolsWithheld.notice(lang, { server, tools: withheld }));
}

/** Gives names that every provider accepts, each once. */
function namer(): (name: string, owner: string) => string {
  const taken = new Set<string>(Object.values(BUILT_IN));
  const accepted = (name: string): string => name.replace(/[^\w-]+/g, "_").slice(0, 60);
  return (name, owner) => {
    const isUsable = !taken.has(accepted(name)) && /^[a-z]/i.test(name);
    const stem = accepted(isUsable ? name : `${owner}_${name}`);
    let unique = stem;
    for (let count = 2; taken.has(unique); count++) unique = `${stem}_${count}`;
    taken.add(unique);
    return unique;
  };
}

/** One run's outside tools, or undefined when it has none. */
export function toolboxOf({ tools, servers, env, timeoutSeconds }: ToolboxSetup): Toolbox | undefined {
  const names = [...tools.map(({ name }) => name), ...servers.names.map((name) => `mcp:${name}`)];
  if (names.length === 0) return undefined;
  let listings: Promise<ServerOffer[]> | undefined;
  return {
    names,
    async open(run): Promise<Tool[]> {
      // A server that is down is waited for once a run, not once a step.
      listings ??= servers.list();
      const [listed, { guarded }, { fromUser }] = await unlessAborted(
        Promise.all([listings, import("./outside.ts"), import("./user-tools.ts")]),
        run.signal,
      );
      for (const listing of listed) report(run, listing);

      const secrets = [...namedSecrets(env), ...listed.flatMap((listing) => listing.secrets)];
      const guard = { secrets, timeoutSeconds: timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS };
      const nameOf = namer();
      return [{ server: "user", tools: tools.map(fromUser) }, ...listed].flatMap((owner) =>
        owner.tools.map((tool) => guarded({ ...tool, name: nameOf(tool.name, owner.server) }, guard)),
      );
    },
  };
}
