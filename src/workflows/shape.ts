import type { WorkflowName } from "../core/choices.ts";
import { loadWorkflow } from "./load.ts";

/** A compiled graph's nodes, in the order of its wiring, and its edges. */
export interface GraphShape {
  nodes: string[];
  edges: { from: string; to: string; conditional: boolean }[];
}

export async function shapeOf(name: WorkflowName): Promise<GraphShape> {
  const { nodes, edges } = await (await loadWorkflow(name)).compile({ name }).getGraphAsync();
  return {
    nodes: Object.keys(nodes).filter((node) => !node.startsWith("__")),
    edges: edges.map(({ source, target, conditional = false }) => ({ from: source, to: target, conditional })),
  };
}

/** Dotted arrows are routes that code chooses among. */
export function toMermaid({ nodes, edges }: GraphShape): string {
  const shown: Record<string, string> = { __start__: "START([start])", __end__: "END([end])" };
  const arrows = edges
    .toSorted((a, b) => nodes.indexOf(a.from) - nodes.indexOf(b.from))
    .map(({ from, to, conditional }) => `  ${shown[from] ?? from} ${conditional ? "-.->" : "-->"} ${shown[to] ?? to}`);
  return ["flowchart LR", ...arrows].join("\n");
}
