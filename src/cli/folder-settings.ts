import { existsSync, readFileSync } from "node:fs";
import { AgentOptions, parseOptions } from "../agent/options.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import type { Env } from "../core/request.ts";
import { readEnvFile } from "./env-file.ts";
import { type Guarded, guardedSettings } from "./trust/guarded.ts";
import { notTrusted } from "./trust/record.ts";

const CONFIG_FILE = "uratori.config.json";

/** The working folder's `.env` and `uratori.config.json`. */
export interface FolderSettings {
  variables: Env;
  config: AgentOptions;
}

function readConfig(): AgentOptions {
  if (!existsSync(CONFIG_FILE)) return {};
  let content: unknown;
  try {
    content = JSON.parse(new TextDecoder().decode(readFileSync(CONFIG_FILE)));
  } catch (error) {
    const message = `Cannot read ${CONFIG_FILE}: ${messageOf(error)}`;
    throw new UsageError("bad_config", message, "It must hold one JSON object.");
  }
  return parseOptions(AgentOptions.omit({ env: true, signal: true, callbacks: true }), content, CONFIG_FILE);
}

/** All that the two files say. A variable that the shell sets too is the shell's, and needs no trust. */
export function readFolder(): FolderSettings & { guarded: Guarded[]; untrusted: Guarded[] } {
  const [variables, config] = [readEnvFile(), readConfig()];
  const guarded = guardedSettings(variables, config);
  const untrusted = notTrusted(guarded).filter(({ file, name }) => file !== ".env" || process.env[name] === undefined);
  return { variables, config, guarded, untrusted };
}

/** What the two files say, less the addresses and commands that the user has not trusted. */
export function trustedFolder(): FolderSettings {
  const { variables, config, untrusted } = readFolder();
  const isTrusted = ([name]: [string, unknown]): boolean => untrusted.every((setting) => setting.name !== name);
  return {
    variables: Object.fromEntries(Object.entries(variables).filter(isTrusted)),
    config: Object.fromEntries(Object.entries(config).filter(isTrusted)),
  };
}
