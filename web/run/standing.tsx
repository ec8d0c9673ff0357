import type { VNode } from "preact";
import type { Result } from "../../src/core/result.ts";
import { isActive } from "../../src/runs/status.ts";
import { post } from "../api.ts";
import { useAction } from "../hooks.ts";
import { explained } from "../labels/advice.ts";
import { useLabels } from "../labels/context.ts";
import { Badge, Problem } from "../parts.tsx";
import { LINKS } from "../route.ts";

/** A resumed run has the same query and files, and would fail the same way. */
const FAULTS_OF_THE_REQUEST = ["bad_query", "no_tables", "unknown_upload"];

/** Where an undelivered run stands, and what can be done about it. */
export function Standing({ result, refresh }: { result: Result; refresh(): void }): VNode {
  const labels = useLabels();
  const { perform, busy, error } = useAction();
  const { id, status } = result;
  const canCancel = isActive(status) || status === "paused";
  const mustEdit = FAULTS_OF_THE_REQUEST.includes(result.error?.code ?? "");
  const ask = (action: "cancel" | "resume"): Promise<void> =>
    perform(() => post(`runs/${id}/${action}`).finally(refresh));

  // Cancel and Resume never share a place or an element, so a second press of one cannot land on the other.
  return (
    <div class="standing">
      <div class="row">
        <Badge status={status} />
        <span class="gap" />
        {canCancel && (
          <button type="button" class="button" aria-disabled={busy} onClick={() => ask("cancel")}>
            {labels.cancel}
          </button>
        )}
      </div>
      {result.error && (
        <p class="callout bad" role="alert">
          {explained(result.error, labels.lang)}
        </p>
      )}
      {!mustEdit && <p class="small">{labels.advice[status]}</p>}
      {!canCancel && (
        <div class="row">
          {!mustEdit && (
            <button type="button" class="button primary" aria-disabled={busy} onClick={() => ask("resume")}>
              {labels.resume}
            </button>
          )}
          <a class={mustEdit ? "button primary" : "button"} href={LINKS.edit(id)}>
            {labels.editRequest}
          </a>
        </div>
      )}
      <Problem error={error} />
    </div>
  );
}
