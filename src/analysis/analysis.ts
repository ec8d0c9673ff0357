import type { ChartDescription } from "./charts/description.ts";
import type { EngineName } from "./engine.ts";

/** Code that an analyst wants run, and what to make of its result. */
export interface Analysis {
  name: string;
  title: string;
  engine: EngineName;
  code: string;
  /** Python cells that ran before it, whose variables it may use. */
  after?: string[];
  /** Written by the user or by our own code, so its literals are not questioned. */
  exempt?: boolean;
  charts: ChartDescription[];
  /** What our own code knows a reader must be told, such as that the first month is incomplete. */
  notes?: string[];
  /** Choices that no WHERE shows: the columns taken from a table with one for each year. */
  filters?: string[];
}
