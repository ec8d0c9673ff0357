// What a user can choose among. This file imports nothing, so that `--help` and the page can list the choices cheaply.

export const WORKFLOWS = ["research", "analyze", "solve", "write", "ask", "check"] as const;
export type WorkflowName = (typeof WORKFLOWS)[number];
/** These use sources only when given some. */
export const SOURCES_ON_REQUEST: readonly WorkflowName[] = ["ask", "write"];
/** These read `data`. A server gives its tables to every run, and the others leave them alone. */
export const READS_TABLES: readonly WorkflowName[] = ["analyze", "solve"];

export const ROLES = [
  "planner",
  "replanner",
  "researcher",
  "executor",
  "analyst",
  "writer",
  "reviewer",
  "judge",
] as const;
export type Role = (typeof ROLES)[number];

export const SEARCH_SERVICES = [
  "auto",
  "tavily",
  "brave",
  "serper",
  "searxng",
  "wikipedia",
  "openalex",
  "none",
] as const;
export type SearchService = (typeof SEARCH_SERVICES)[number];

/** How far `research` goes, and how much it writes. */
export const DEPTHS = ["quick", "standard", "deep"] as const;
export type Depth = (typeof DEPTHS)[number];

export const FORMATS = ["markdown", "html", "json", "docx", "xlsx"] as const;
export type Format = (typeof FORMATS)[number];

export const ENGINES = ["sql", "python"] as const;
export type EngineName = (typeof ENGINES)[number];

export const ENCODER_MODES = ["auto", "off"] as const;
export const DECIMAL_MARKS = [".", ","] as const;
export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
