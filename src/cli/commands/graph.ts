import type { Command } from "commander";
import { WORKFLOWS, type WorkflowName } from "../../core/choices.ts";
import { oneOf } from "../flags.ts";
import { print } from "../terminal.ts";

export function addGraphCommand(program: Command): void {
  program
    .command("graph")
    .description("print a workflow's graph as Mermaid")
    .argument("<workflow>", oneOf(WORKFLOWS))
    .action(async (name: WorkflowName) => {
      const { toMermaid, shapeOf } = await import("../../workflows/shape.ts");
      print(toMermaid(await shapeOf(name)));
    });
}
