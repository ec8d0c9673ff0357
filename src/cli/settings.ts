import { AgentOptions, type Options, parseOptions } from "../agent/options.ts";
import { ReadOptions, RunOptions } from "../core/request.ts";
import type { Flags } from "./flags.ts";
import { type FolderSettings, trustedFolder } from "./folder-settings.ts";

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
    roles: flags.role,
    formats: flags.format,
    budget: given.length > 0 ? Object.fromEntries(given) : undefined,
  };
  return parseOptions(AgentOptions, options, "the flags");
}

/** Flags first, then the environment, then the folder's `.env`, then its settings file. */
export function loadSettings(flags: Flags, { variables, config }: FolderSettings = trustedFolder()): AgentOptions {
  const options = optionsFrom(flags);
  return {
    ...config,
    ...options,
    env: { ...variables, ...process.env },
    home: process.env.URATORI_HOME || config.home,
    roles: { ...(options.model ? {} : config.roles), ...options.roles },
    read: (config.read || options.read) && { ...config.read, ...options.read },
    budget: { ...config.budget, ...options.budget },
  };
}
