import { z } from "zod";
import type { AgentOptions, ToolDefinition } from "../../src/index.ts";
import { agreeingJudge, labelOf, scriptedAgent } from "./agent.ts";
import { callTools, type ModelRequest, optional, type Script } from "./model-server.ts";

export type Call = [name: string, args: object];

export const stepOf = ({ user }: ModelRequest) => user.split("Your step:\n")[1]?.split("\n")[0] ?? "";

/** Steps from their tasks. One in brackets with numbers needs those steps. */
export function steps(...tasks: (string | [string, ...number[]])[]) {
  return tasks.map((task, at) => {
    const [text, ...needs] = [task].flat();
    return { number: at + 1, task: text, needs };
  });
}

/** An executor that makes these calls in its first turn, and then stops. */
export function calling(callsFor: (request: ModelRequest) => Call[]) {
  return (request: ModelRequest) =>
    request.toolResults.length > 0 ? "Done." : callTools(...callsFor(request).map(([name, args]) => ({ name, args })));
}

export const answering = (answer: string) => () => ({ answer, answered: "all" });

/** One step, a replanner that finishes, and a writer, judge and repairer with nothing to say. */
export const SOLVE_ROLES: Script = optional({
  planner: () => ({ steps: steps("Do it") }),
  replanner: () => ({ reason: "It is covered.", done: true, steps: [] }),
  writer: answering(""),
  judge: () => ({ verdicts: [] }),
  "writer:repairs": () => ({ repairs: [] }),
});

export const solver = (script: Script, options: AgentOptions = {}) =>
  scriptedAgent({ ...SOLVE_ROLES, ...script }, options);

/** Runs one step that makes these calls, and gives what the model was told of each. */
export async function callOnce(calls: Call[], options: AgentOptions, answer = "") {
  const scripted = await solver(
    { executor: calling(() => calls), ...optional({ writer: answering(answer), judge: agreeingJudge }) },
    options,
  );
  const result = await scripted.agent.solve("Use the tools").result;
  const [first, second] = scripted.asked("executor");
  return { ...scripted, result, offered: first?.tools ?? [], told: second?.toolResults ?? [] };
}

export function toolThat(run: ToolDefinition["run"], name = "lookup"): ToolDefinition {
  return { name, description: "Looks something up.", schema: z.looseObject({ key: z.string() }), run };
}

export const CITIES = "東京とニューヨークの人口の合計と差を求めて";
const POPULATIONS: Record<string, string> = { 東京: "約1,400万人", ニューヨーク: "約830万人" };

export const population: ToolDefinition = {
  name: "population",
  description: "都市の人口",
  schema: z.object({ city: z.string() }),
  run: ({ city }) => POPULATIONS[String(city)] ?? `${city}: no data`,
};

/** Looks both cities up side by side, and then calculates. */
export const CITY_ROLES: Script = optional({
  ...SOLVE_ROLES,
  planner: () => ({ steps: steps("東京", "ニューヨーク", ["合計と差を求める", 1, 2]) }),
  executor: calling((request) =>
    stepOf(request).startsWith("合計")
      ? ["1400万 + 830万", "1400万 - 830万"].map((expression) => ["calculator", { expression }])
      : [["population", { city: stepOf(request) }]],
  ),
  writer: (request) =>
    answering(
      `東京の人口は約1,400万人です[${labelOf(request, "約1,400万人")}]。ニューヨークの人口は約830万人です[${labelOf(request, "約830万人")}]。` +
        `合計は約2,230万人です[${labelOf(request, "約2,230万")}]。差は約570万人です[${labelOf(request, "約570万")}]。`,
    )(),
  judge: agreeingJudge,
});
