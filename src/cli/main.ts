#!/usr/bin/env node
// Only definitions load here. Each command imports its work when it runs, so that --help is instant.
import { statSync } from "node:fs";
import { Command, CommanderError } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { addCheckCommand } from "./commands/check.ts";
import { addDoctorCommand } from "./commands/doctor.ts";
import { addGraphCommand } from "./commands/graph.ts";
import { addIndexCommand } from "./commands/index.ts";
import { addInspectCommand } from "./commands/inspect.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addRunsCommands } from "./commands/runs.ts";
import { addSearchCommand } from "./commands/search.ts";
import { addServeCommand } from "./commands/serve.ts";
import { addWorkerCommand } from "./commands/worker.ts";
import { addWorkflowCommands } from "./commands/workflows.ts";
import { EXIT, reportError } from "./exit.ts";

const program = new Command("uratori")
  .description("Research and data analysis in which code checks every figure, quotation and link against its source.")
  .version(manifest.version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

addWorkflowCommands(program);
addCheckCommand(program);
addSearchCommand(program);
addIndexCommand(program);
addInspectCommand(program);
addRunsCommands(program);
addGraphCommand(program);
addServeCommand(program);
addWorkerCommand(program);
addMcpCommand(program);
addDoctorCommand(program);

// A reader such as `head` may close the pipe early. The run's folder is still written.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  // Python users often have a folder of this name.
  if (statSync(".env", { throwIfNoEntry: false })?.isFile()) process.loadEnvFile(".env");
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT.usage;
  else process.exitCode = reportError(error);
}
