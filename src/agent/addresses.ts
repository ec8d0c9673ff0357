import { PROVIDERS } from "../models/providers.ts";
import { SEARCH_ADDRESS_NAMES } from "../search/web/services.ts";

/** The environment variables that decide where keys and text are sent, or which program is run. */
export const ROUTING_VARIABLES: readonly string[] = [
  ...[...PROVIDERS.values()].flatMap(({ addressNames }) => addressNames),
  ...SEARCH_ADDRESS_NAMES,
  ...["HTTPS_PROXY", "HTTP_PROXY", "NO_PROXY"].flatMap((name) => [name, name.toLowerCase()]),
  // Tracing sends every prompt, to whichever account the key belongs to.
  ...["ENDPOINT", "RUNS_ENDPOINTS", "GATEWAY", "TRACING", "TRACING_V2"].flatMap((name) => [
    `LANGSMITH_${name}`,
    `LANGCHAIN_${name}`,
  ]),
  "HF_ENDPOINT",
  "URATORI_ALLOW_HOSTS",
  "URATORI_DATABASE_URL",
  "URATORI_PYTHON",
  "URATORI_PYTHON_LAUNCHER",
  // Read by Node, and by the programs that a run starts.
  "NODE_OPTIONS",
  "NODE_EXTRA_CA_CERTS",
  "NODE_TLS_REJECT_UNAUTHORIZED",
  "PATH",
];
