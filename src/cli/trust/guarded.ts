import type { AgentOptions } from "../../agent/options.ts";
import type { Env } from "../../core/request.ts";

/** What has to be in use for a setting to take effect. A provider's or a search service's address also names it. */
export type Purpose = "model" | "search" | "network" | "database" | "python" | "tools" | "sources" | "server";

/** A setting in the working folder that names an address or a command, and so could send data away or run code. */
export interface Guarded {
  file: ".env" | "uratori.config.json";
  name: string;
  value: unknown;
  purpose: Purpose;
}

const ADDRESS = "\\w*(?:URL|BASE|HOST|ENDPOINT)";

const VARIABLES: [Purpose, RegExp][] = [
  ["model", new RegExp(`^(?:OPENAI|ANTHROPIC|GEMINI|OLLAMA|OPENROUTER|LITELLM)_${ADDRESS}$`)],
  ["search", new RegExp(`^(?:TAVILY|BRAVE|SERPER|SEARXNG|WIKIPEDIA|OPENALEX)_${ADDRESS}$`)],
  // NO_PROXY takes requests around the proxy that the user's own shell names.
  ["network", /^(?:(?:HTTPS?|NO)_PROXY|(?:https?|no)_proxy|URATORI_ALLOW_HOSTS|HF_ENDPOINT)$/],
  ["network", /^URATORI_(?:EMBEDDINGS|RERANKER|ENTAILMENT)_MODEL$/],
  // Tracing sends every prompt to whoever holds its key.
  ["network", /^(?:LANGSMITH|LANGCHAIN)_(?!API_KEY$|PROJECT$|WORKSPACE_ID$|HIDE_)/],
  ["database", /^URATORI_DATABASE_URL$/],
  ["python", /^(?:URATORI_PYTHON\w*|PYENV_\w+|DOCKER_(?:HOST|CONTEXT|CONFIG)|CONTAINER_HOST)$/],
  ["server", /^URATORI_HOST$/],
];

const IS_KEY = /KEY|TOKEN|SECRET|PASSWORD/i;

function guardedVariables(variables: Env, { mcpServers }: AgentOptions): Guarded[] {
  // A server's command or address can be filled in from a variable. Its keys may change freely.
  const servers = Object.values(mcpServers ?? {});
  const mentions = (parts: unknown, name: string): boolean =>
    new RegExp(`\\$\\{(?:env:)?${name}\\b`).test(JSON.stringify(parts));
  const steersServer = (name: string): boolean =>
    /^\w+$/.test(name) &&
    servers.some(({ env, headers, ...launch }) => mentions(IS_KEY.test(name) ? launch : [launch, env, headers], name));

  return Object.entries(variables).flatMap(([name, value]) => {
    const purpose = VARIABLES.find(([, names]) => names.test(name))?.[0] ?? (steersServer(name) ? "tools" : undefined);
    return purpose && value ? { file: ".env", name, value, purpose } : [];
  });
}

function guardedOptions({ mcpServers = {}, unsandboxed, docs = [], data = [] }: AgentOptions): Guarded[] {
  const option = (name: keyof AgentOptions, value: unknown, purpose: Purpose): Guarded[] => [
    { file: "uratori.config.json", name, value, purpose },
  ];
  const addresses = (name: "docs" | "data", sources: unknown[]): Guarded[] => {
    const urls = sources.filter((source) => typeof source === "string" && /^https?:/i.test(source));
    return urls.length > 0 ? option(name, urls, "sources") : [];
  };
  return [
    ...(Object.keys(mcpServers).length > 0 ? option("mcpServers", mcpServers, "tools") : []),
    ...(unsandboxed ? option("unsandboxed", true, "python") : []),
    ...addresses("docs", docs),
    ...addresses("data", data),
  ];
}

/** The settings of the two files that take effect only in a folder that the user trusts. */
export function guardedSettings(variables: Env, config: AgentOptions): Guarded[] {
  return [...guardedVariables(variables, config), ...guardedOptions(config)];
}

/** A setting as the user is shown it, on one line and without the password that an address may hold. */
export function describeGuarded({ file, name, value }: Guarded): string {
  return `  ${file}: ${name} = ${JSON.stringify(value).replace(/(:\/\/[^/:@\s]*):[^/@\s]+@/g, "$1:…@")}`;
}
