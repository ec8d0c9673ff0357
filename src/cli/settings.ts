import { existsSync, readFileSync } from "node:fs";
import { AgentOptions, type Options, parseOptions } from "../agent/options.ts";
import { messageOf, UsageError } from "../core/errors.ts";
import { ReadOptions, RunOptions } from "../core/request.ts";
import type { Flags } from "./flags.ts";

const CONFIG_FILE = "uratori.config.json";

function readConfig(): AgentOptions {
  if (!existsSync(CONFIG_FILE)) return {};
  let content: unknown;
  try {
    content = JSON.parse(new TextDecoder().decode(readFileSync(CONFIG_FILE)));
  } catch (error) {
    throw new UsageError(
      "bad_config",
      `Cannot read ${CONFIG_FILE}: ${messageOf(error)}`,
      "It must hold one JSON object.",
    );
  }
  return parseOptions(AgentOptions.omit({ env: true, signal: true, callbacks: true }), content, CONFIG_FILE);
}

/** The options that the flags, and the environment behind them, give. */
export function optionsFrom(flags: Flags): Options {
  const limits = {
    maxCalls: flags.maxCalls,
    maxTokens: flags.maxTokens,
    maxCostUsd: flags.maxCost,
    timeoutSeconds: flags.timeout,
  };
  const given = Object.entries(limits).filter(([, limit]) => limit !== undefined);
  const read = Object.entries(flags).filter(([name]) => name in ReadOptions.shape);
  const options = {
    ...Object.fromEntries(Object.entries(flags).filter(([name]) => name in RunOptions.shape)),
    read: read.length > 0 ? Object.fromEntries(read) : undefined,
    encoders: flags.encoders,
    roles: flags.role,
    formats: flags.format,
    budget: given.length > 0 ? Object.fromEntries(given) : undefined,
  };
  return parseOptions(AgentOptions, options, "the flags");
}

/** Flags first, then the environment, then the settings file. */
export function loadSettings(flags: Flags): AgentOptions {
  const config = readConfig();
  const options = optionsFrom(flags);
  return {
    ...config,
    ...options,
    home: process.env.URATORI_HOME || config.home,
    roles: { ...(options.model ? {} : config.roles), ...options.roles },
    read: (config.read || options.read) && { ...config.read, ...options.read },
    budget: { ...config.budget, ...options.budget },
  };
}
