import { ensureConfig, getCallbackManagerForConfig } from "@langchain/core/runnables";
import { AsyncLocalStorageProviderSingleton as ambient } from "@langchain/core/singletons";
import type { Arguments } from "./tool.ts";

/**
 * Runs `work` under the callbacks of whatever LangChain run surrounds it, but with none of its other settings.
 * A graph would otherwise take itself for a subgraph, and share its parent's checkpoints and interrupts.
 */
export function apart<T>(work: () => Promise<T>): Promise<T> {
  return ambient.runWithConfig({ callbacks: ensureConfig().callbacks }, work, true);
}

/** Shows `work` to callbacks and tracers as a tool's run. */
export async function traced<T>(
  name: string,
  args: Arguments,
  work: () => Promise<T>,
  shown: (result: T) => string,
): Promise<T> {
  const callbacks = await getCallbackManagerForConfig(ensureConfig());
  const tool = { lc: 1, type: "not_implemented" as const, id: ["uratori", name] };
  const span = await callbacks?.handleToolStart(tool, JSON.stringify(args), undefined, undefined, [], {}, name);
  try {
    const result = await ambient.runWithConfig({ callbacks: span?.getChild() }, work, true);
    await span?.handleToolEnd(shown(result));
    return result;
  } catch (error) {
    await span?.handleToolError(error);
    throw error;
  }
}
