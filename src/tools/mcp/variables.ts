import { UsageError } from "../../core/errors.ts";
import type { Env } from "../../core/request.ts";
import { badAddress } from "../../core/service-messages.ts";
import { missingVariable } from "../messages.ts";
import { likelySecrets } from "../secrets.ts";
import type { McpServer } from "../settings.ts";

const VARIABLE = /\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g;

export interface Expanded extends McpServer {
  secrets: string[];
}

/** Fills in each variable, with or without a default after ":-", from the environment. */
export function expand(name: string, server: McpServer, env: Env): Expanded {
  const used: Record<string, string> = {};
  const filled = (text: string): string =>
    text.replace(VARIABLE, (_, variable: string, fallback?: string) => {
      const value = env[variable] || fallback;
      if (value === undefined) throw missingVariable.error(UsageError, { server: name, variable });
      used[variable] = value;
      return value;
    });
  const allFilled = (values: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(values).map(([key, value]) => [key, filled(value)]));

  const [command, cwd, url] = [server.command, server.cwd, server.url].map((text) => text && filled(text));
  if (url !== undefined && !(URL.canParse(url) && /^https?:/i.test(url))) {
    throw badAddress.error(UsageError, { name: `mcpServers.${name}.url` });
  }
  const expanded = { args: server.args?.map(filled), env: allFilled(server.env), headers: allFilled(server.headers) };
  const query = url ? Object.fromEntries(new URL(url).searchParams) : {};
  const secrets = [used, query, { url }, expanded.env, expanded.headers].flatMap(likelySecrets);
  return { ...server, ...expanded, command, cwd, url, secrets };
}
