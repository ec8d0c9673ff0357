import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Assembly } from "../../src/agent/assembly.ts";
import { type AgentOptions, Uratori } from "../../src/index.ts";

/** Where one case at a time runs: an agent, the same parts for the baseline, and a copy of each corpus. */
export class Lane {
  readonly agent: Uratori;
  readonly parts: Assembly;
  readonly #scratch = mkdtempSync(join(tmpdir(), "uratori-eval-"));

  constructor(options: AgentOptions) {
    const settings: AgentOptions = { ...options, search: "none", home: join(this.#scratch, "home") };
    this.agent = new Uratori(settings);
    this.parts = new Assembly(settings);
  }

  /** A folder that holds a set's documents less those `withheld`, indexed already so that no system's time has it. */
  async corpus(set: string, original: string, withheld: readonly string[]): Promise<string> {
    const copy = join(this.#scratch, "sets", set);
    mkdirSync(copy, { recursive: true });
    const present = new Set(readdirSync(copy));
    for (const name of readdirSync(original)) {
      if (withheld.includes(name)) rmSync(join(copy, name), { force: true });
      else if (!present.has(name)) copyFileSync(join(original, name), join(copy, name));
    }
    await this.agent.search("index", { docs: [copy], top: 1 });
    return copy;
  }

  async close(): Promise<void> {
    await Promise.all([this.agent.close(), this.parts.close()]);
    rmSync(this.#scratch, { recursive: true, force: true });
  }
}
