import type { VNode } from "preact";
import type { Result } from "../../src/core/result.ts";
import { isActive } from "../../src/runs/status.ts";
import { post } from "../api.ts";
import { editRequest } from "../compose/draft.ts";
import { useAction } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import type { Labels } from "../labels/en.ts";
import { Badge, Problem } from "../parts.tsx";

/** The hint's last sentence tells a terminal's user how to resume. Here there is a button. */
const RESUME_COMMAND = /[^.]*uratori runs resume.*$/;

/** The common causes of a failed run, by its error's code. */
const CAUSES: Record<string, keyof Labels["failures"]> = {
  bad_key: "key",
  no_credit: "key",
  model_unreachable: "outage",
  model_outage: "outage",
  bad_query: "query",
  no_tables: "data",
  data_not_loaded: "data",
};

/** Where an undelivered run stands, and what can be done about it. */
export function Standing({ result, refresh }: { result: Result; refresh(): void }): VNode {
  const labels = useLabels();
  const { perform, busy, error } = useAction();
  const { id, status } = result;
  const canCancel = isActive(status) || status === "paused";
  const action = canCancel ? "cancel" : "resume";
  const cause = CAUSES[result.error?.code ?? ""];
  // A resumed run has the same query and uploads, and would fail the same way.
  const mustEdit = cause === "query" || cause === "data";
  const advice = cause ? labels.failures[cause] : labels.advice[status];
  return (
    <div class="standing">
      <div class="row">
        <Badge status={status} />
        <span class="gap" />
        {!canCancel && (
          <button type="button" class={mustEdit ? "button primary" : "button"} onClick={() => editRequest(result)}>
            {labels.editRequest}
          </button>
        )}
        <button
          type="button"
          class={canCancel || mustEdit ? "button" : "button primary"}
          aria-disabled={busy}
          onClick={() => perform(() => post(`runs/${id}/${action}`).finally(refresh))}
        >
          {labels[action]}
        </button>
      </div>
      {result.error ? (
        <div class="callout bad" role="alert">
          <strong>{advice}</strong>
          <p lang="en">
            {result.error.message} {result.error.hint.replace(RESUME_COMMAND, "")}
          </p>
        </div>
      ) : (
        <p class="small">{advice}</p>
      )}
      <Problem error={error} />
    </div>
  );
}
