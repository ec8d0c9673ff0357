import type { Command } from "commander";
import type { WorkflowName } from "../../core/result.ts";
import { print } from "../terminal.ts";

export function addGraphCommand(program: Command): void {
  program
    .command("graph")
    .description("print a workflow's graph as Mermaid")
    .argument("<workflow>", "research, analyze, solve, write, ask or check")
    .action(async (name: WorkflowName) => {
      const { toMermaid, shapeOf } = await import("../../workflows/shape.ts");
      print(toMermaid(await shapeOf(name)));
    });
}
