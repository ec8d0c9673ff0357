export type { Inspection } from "./agent/inspect.ts";
export type { AgentOptions, Options } from "./agent/options.ts";
export type { SearchHit } from "./agent/search.ts";
export { Uratori } from "./agent/uratori.ts";
export { UratoriError, UsageError } from "./core/errors.ts";
export type { RunEvent } from "./core/event.ts";
export type { Claim, Notice, Result } from "./core/result.ts";
export type { Run } from "./runs/runner.ts";
export type { ToolDefinition } from "./tools/settings.ts";
