import { readFileSync, statSync } from "node:fs";
import { parseEnv } from "node:util";
import type { Env } from "../core/request.ts";
import { guardedSettings } from "./trust/guarded.ts";
import { notTrusted } from "./trust/record.ts";

/**
 * The flags and LangSmith read these from the process. All others reach only the agent, since the processes that it
 * starts would obey such a variable as NODE_OPTIONS.
 */
const FOR_THE_PROCESS = /^(?:URATORI|LANGSMITH|LANGCHAIN)_/;

/** The variables in the working folder's `.env`. Python users often have a folder of that name. */
export function readEnvFile(): Env {
  const isFile = statSync(".env", { throwIfNoEntry: false })?.isFile();
  return isFile ? (parseEnv(new TextDecoder().decode(readFileSync(".env"))) as Env) : {};
}

export function applyEnvFile(): void {
  const variables = readEnvFile();
  const withheld = notTrusted(guardedSettings(variables, {})).map(({ name }) => name);
  for (const [name, value] of Object.entries(variables)) {
    if (FOR_THE_PROCESS.test(name) && !withheld.includes(name)) process.env[name] ??= value;
  }
}
