import type { VNode } from "preact";
import type { LabelledEvidence } from "../../src/core/passage.ts";
import type { Result } from "../../src/core/result.ts";
import { Report } from "../../src/report/view/report.tsx";
import { filePath, get, type ServerSetup } from "../api.ts";
import { editRequest } from "../compose/draft.ts";
import { useAction, useLoaded } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Problem, Waiting } from "../parts.tsx";
import { download, loadImages } from "./files.ts";
import { FollowUp } from "./follow-up.tsx";

const API = "api/";

function Downloads({ result }: { result: Result }): VNode {
  const labels = useLabels();
  const names = new Set([...Object.keys(labels.reportFiles), ...result.files.map(({ name }) => name)]);
  return (
    <div id="downloads" class="downloads" popover="auto">
      {[...names].map((name) => (
        <a key={name} href={API + filePath(result.id, name)} download={name}>
          {labels.reportFiles[name] ?? name}
          {labels.reportFiles[name] && <span class="small">{name}</span>}
        </a>
      ))}
    </div>
  );
}

/** A delivered run: the same report as in the saved file, with downloads above it and a follow-up below. */
export function Read({ result, setup }: { result: Result; setup: ServerSetup }): VNode {
  const labels = useLabels();
  const saving = useAction();
  const { id } = result;
  const { value, error } = useLoaded(
    (signal) => Promise.all([get<LabelledEvidence[]>(`runs/${id}/evidence`, signal), loadImages(result, signal)]),
    [id],
  );
  if (!value) return <Waiting error={error} />;
  const [evidence, images] = value;

  function saveLinked(event: MouseEvent): void {
    const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>(`a[href^="${API}"]`);
    if (!link) return;
    event.preventDefault();
    saving.perform(() => download(link.getAttribute("href")?.slice(API.length) ?? "", link.download));
  }

  return (
    <div class="read" onClickCapture={saveLinked}>
      <div class="page tools">
        <div class="row">
          <span class="gap small advice">{labels.advice[result.status]}</span>
          <button type="button" class="button" onClick={() => editRequest(result)}>
            {labels.editRequest}
          </button>
          <button type="button" class="button opens" popovertarget="downloads">
            {labels.download}
          </button>
          <Downloads result={result} />
        </div>
        <Problem error={saving.error} />
      </div>
      <Report result={result} evidence={evidence} fileUrl={(name) => images.get(name) ?? API + filePath(id, name)} />
      <div class="page after">
        <FollowUp result={result} setup={setup} />
      </div>
    </div>
  );
}
