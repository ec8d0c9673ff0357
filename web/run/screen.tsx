import type { VNode } from "preact";
import { isDelivered } from "../../src/runs/status.ts";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import { useTitle } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Waiting } from "../parts.tsx";
import { Read } from "./read.tsx";
import { useThread } from "./thread.tsx";
import { useRun } from "./use-run.ts";
import { Watch } from "./watch.tsx";

export function RunScreen({ id, setup }: { id: string; setup: ServerSetup }): VNode {
  const labels = useLabels();
  const { result, ...run } = useRun(id);
  const hasReport = result !== undefined && isDelivered(result.status);
  const { thread, error } = useThread(id, hasReport ? result.status : undefined);
  const status = result ? labels.statuses[result.status] : "";
  useTitle(result ? `${status}: ${result.input}` : run.error ? labels.unavailable : labels.loading);
  return (
    <>
      <p class="aloud" role="status">
        {status}
      </p>
      {!result || !thread ? (
        <Waiting error={run.error ?? error} />
      ) : hasReport ? (
        <Read result={result} thread={thread} setup={setup} />
      ) : (
        <Watch {...run} result={result} thread={thread} />
      )}
    </>
  );
}
