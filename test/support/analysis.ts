import { readFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import type { AgentOptions } from "../../src/agent/options.ts";
import { Uratori } from "../../src/agent/uratori.ts";
import type { Result } from "../../src/core/result.ts";
import { folder } from "./files.ts";
import { type ModelReply, type ModelRequest, scriptedModel } from "./model-server.ts";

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
    analyses: [{ purpose: "deliver", name: "totals", title: "Sales by region", code, charts: [], ...more }],
    missing: [],
  };
}

export const ACCEPT = {
  advice: "",
  next: "accept",
  searches: [],
  wrongSeries: [],
  missing: [],
  crossCheckSearch: null,
};
export const PLAN = { steps: ["Add up the sales"], kind: "comparison", points: null, searches: [] };

type Part = "plan" | "choose" | "extract" | "analyst" | "review" | "write" | "judge" | "repair";
type Script = Partial<Record<Part, (request: ModelRequest, turn: number) => ModelReply | Promise<ModelReply>>>;

const PART_BY_FIELD: Record<string, Part> = {
  steps: "plan",
  ids: "choose",
  labelName: "extract",
  analyses: "analyst",
  advice: "review",
  verdicts: "judge",
  repairs: "repair",
};

/** A model that does a sound analysis of SALES, except where `script` says otherwise. */
export async function analysisModel(script: Script = {}) {
  const parts: Required<Script> = {
    plan: () => PLAN,
    choose: () => ({ ids: ["L1", "T1"] }),
    extract: () => ({ labelName: "", measureName: "", unit: null, rows: [] }),
    analyst: () => work(TOTALS),
    review: () => ACCEPT,
    write: () => "The total for East was 255 [E1].",
    judge: () => ({ verdicts: [] }),
    repair: () => ({ repairs: [] }),
    ...script,
  };
  const partOf = ({ fields }: ModelRequest): Part => PART_BY_FIELD[fields[0] ?? ""] ?? "write";
  const asked = (part: Part) => model.requests.filter((request) => partOf(request) === part);
  const model: Awaited<ReturnType<typeof scriptedModel>> = await scriptedModel((request) =>
    parts[partOf(request)](request, asked(partOf(request)).length),
  );
  return { ...model, asked, options: { model: model.name, env: model.env } };
}
