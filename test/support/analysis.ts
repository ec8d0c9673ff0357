import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import type { AgentOptions } from "../../src/agent/options.ts";
import { Uratori } from "../../src/agent/uratori.ts";
import type { Result } from "../../src/core/result.ts";
import { folder } from "./files.ts";
import { optional, type Script, scriptedRoles } from "./model-server.ts";

export const SALES = "region,month,sales\nEast,2024-01,120\nEast,2024-02,135\nWest,2024-01,80\nWest,2024-02,97\n";
export const TOTALS = "SELECT region, sum(sales) AS total FROM sales GROUP BY region ORDER BY total DESC";

export function dataFile(content: string | Uint8Array = SALES, name = "sales.csv"): string {
  return `${folder({ [name]: content })}/${name}`;
}

export function analysisAgent(options: AgentOptions = {}): Uratori {
  const agent = new Uratori({ model: "none", search: "none", home: folder(), out: folder(), ...options });
  onTestFinished(() => agent.close());
  return agent;
}

/** The first delivered file whose name starts and ends as given. */
export function delivered(result: Result, folderName: string, kind: string): string {
  const file = result.files.find((each) => each.name.startsWith(`${folderName}/`) && each.kind === kind);
  return readFileSync(file?.path ?? `no ${kind} file in ${folderName}`, "utf8").replace("\uFEFF", "");
}

export const gapCodes = (result: Result) => result.gaps.map(({ code }) => code);

export function work(code: string, more: object = {}) {
  return {
    analyses: [
      { purpose: "deliver", name: "totals", title: "Sales by region", code, charts: [{ type: "auto" }], ...more },
    ],
    missing: [],
  };
}

export const ACCEPT = {
  advice: "",
  next: "accept",
  searches: [],
  wrongSeries: [],
  missing: [],
  backgroundSearches: [],
};
export const PLAN = { steps: ["Add up the sales"], kind: "comparison", points: null, searches: [] };

const ANALYSIS_ROLES: Script = optional({
  planner: () => PLAN,
  researcher: () => ({ ids: ["L1", "T1"] }),
  "researcher:rows": () => ({ labelName: "", measureName: "", unit: null, rows: [] }),
  analyst: () => work(TOTALS),
  reviewer: () => ACCEPT,
  writer: () => "The total for East was 255 [E1].",
  judge: () => ({ verdicts: [] }),
  "writer:repairs": () => ({ repairs: [] }),
});

/** A model that does a sound analysis of SALES, except where `script` says otherwise. */
export async function analysisModel(script: Script = {}) {
  const model = await scriptedRoles({ ...ANALYSIS_ROLES, ...script });
  return { ...model, options: { model: model.name, env: model.env } };
}
