import type { AgentOptions } from "../agent/options.ts";
import { Uratori } from "../agent/uratori.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { loadSettings } from "./settings.ts";

/**
 * Runs a command's work with an agent made from the settings, and takes what it gives as the exit code.
 * Ctrl-C or SIGTERM aborts `signal`, which interrupts the agent's runs; a second one ends the process at once.
 */
export async function withAgent(
  flags: Flags,
  work: (agent: Uratori, settings: AgentOptions & { signal: AbortSignal }) => Promise<number>,
  defaults: AgentOptions = { out: "output" },
): Promise<void> {
  const controller = new AbortController();
  const settings = { ...defaults, ...loadSettings(flags), signal: controller.signal };
  const agent = new Uratori(settings);
  const interrupt = (): void =>
    controller.signal.aborted ? process.exit(EXIT.interrupted) : controller.abort("interrupted");
  process.on("SIGINT", interrupt).on("SIGTERM", interrupt);
  try {
    process.exitCode = await work(agent, settings);
  } finally {
    await agent.close();
    process.off("SIGINT", interrupt).off("SIGTERM", interrupt);
  }
}
