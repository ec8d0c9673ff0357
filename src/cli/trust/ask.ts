import { createInterface } from "node:readline/promises";
import type { Command } from "commander";
import { UsageError } from "../../core/errors.ts";
import { applyEnvFile } from "../env-file.ts";
import { readFolder } from "../folder-settings.ts";
import { loadSettings } from "../settings.ts";
import { note } from "../terminal.ts";
import { describeGuarded } from "./guarded.ts";
import { recordTrust } from "./record.ts";

async function isConfirmed(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const closed = new AbortController();
  terminal.on("SIGINT", () => terminal.close()).on("close", () => closed.abort());
  const answer = await terminal.question(question, { signal: closed.signal }).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.normalize("NFKC").trim());
}

/** Stops a command that would use an untrusted address or command of the folder's, unless the user now says yes. */
export async function requireTrust(command: Command): Promise<void> {
  const { untrusted, guarded, variables, config } = readFolder();
  if (untrusted.length === 0) return;
  const { wouldUse } = await import("./use.ts");
  const options = loadSettings(command.opts(), { variables, config });
  if (!untrusted.some((setting) => wouldUse(setting, command.name(), options))) return;

  const list = untrusted.map(describeGuarded).join("\n");
  const message = `This folder's settings name addresses or commands that you have not trusted:\n${list}`;
  if (!process.stdin.isTTY || !process.stderr.isTTY) {
    throw new UsageError("untrusted_folder", message, "If they are yours, run `uratori trust` here.");
  }
  note(`${message}\nThey could receive your keys and documents, or run as you.`);
  if (!(await isConfirmed("Trust them? [y/N] "))) {
    throw new UsageError("untrusted_folder", "Nothing was run.", "Remove those settings, or work in another folder.");
  }
  recordTrust(guarded);
  applyEnvFile();
  // The flags were read before there was trust.
  for (const option of command.options) {
    const [name, value] = [option.attributeName(), option.envVar && process.env[option.envVar]];
    if (value && command.getOptionValueSource(name) === "default") command.setOptionValue(name, value);
  }
}
