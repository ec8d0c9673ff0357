import type { ComponentChildren, VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { LabelledEvidence } from "../../src/core/passage.ts";
import type { Claim, ClaimFigure, Result } from "../../src/core/result.ts";
import { correctionIdOf, correctionsOf } from "../../src/report/content/corrections.ts";
import { Report } from "../../src/report/view/report.tsx";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import { filePath, get } from "../api.ts";
import { Box } from "../compose/box.tsx";
import { DraftPlace, draftAfter } from "../compose/draft.ts";
import { useAction, useLoaded } from "../hooks.ts";
import { withPageWords } from "../labels/advice.ts";
import { useLabels } from "../labels/context.ts";
import { Problem, Waiting } from "../parts.tsx";
import { LINKS } from "../route.ts";
import { ApplyButton, CorrectionBar } from "./corrections.tsx";
import { download, loadCharts } from "./files.ts";
import { Changes, Given, type Thread, Turns } from "./thread.tsx";

const API = "api/";

function Downloads({ result }: { result: Result }): VNode {
  const labels = useLabels();
  const own = result.files.map(({ name }) => name);
  const hasTables = own.some((name) => name.startsWith("data/"));
  const reports = Object.keys(labels.reportFiles).filter((name) => hasTables || name !== "report.xlsx");
  return (
    <div id="downloads" class="downloads" popover="auto">
      {[...new Set([...reports, ...own])].map((name) => (
        <a key={name} href={API + filePath(result.id, name)} download={name}>
          {labels.reportFiles[name] ?? name}
          {labels.reportFiles[name] && <span class="small">{name}</span>}
        </a>
      ))}
    </div>
  );
}

/** A delivered run: the same report as in the saved file, between the rest of its thread and a box for the next turn. */
export function Read({ result, thread, setup }: { result: Result; thread: Thread; setup: ServerSetup }): VNode {
  const labels = useLabels();
  const saving = useAction();
  const { id } = result;
  const { turn, earlier, before, after } = thread;
  const worded = useMemo(() => withPageWords(result, labels.lang), [result, labels]);
  const corrections = useMemo(() => (result.workflow === "check" ? correctionsOf(result) : []), [result]);
  const { value, error } = useLoaded(
    (signal) => Promise.all([get<LabelledEvidence[]>(`runs/${id}/evidence`, signal), loadCharts(result, signal)]),
    [id],
  );
  if (!value) return <Waiting error={error} />;
  const [evidence, charts] = value;

  function saveLinked(event: MouseEvent): void {
    const link = event.target instanceof Element && event.target.closest<HTMLAnchorElement>(`a[href^="${API}"]`);
    if (!link) return;
    event.preventDefault();
    saving.perform(() => download(link.getAttribute("href")?.slice(API.length) ?? "", link.download));
  }

  function afterFigure(claim: Claim, figure: ClaimFigure): ComponentChildren {
    const correction = figure.expected && corrections.find((one) => one.id === correctionIdOf(claim, figure));
    return correction && <ApplyButton runId={id} id={correction.id} figure={figure} />;
  }

  return (
    <div class="read" onClickCapture={saveLinked}>
      <div class="page tools">
        <Turns title={labels.earlierTurns} turns={before} />
        <div class="row">
          <Given turn={turn} />
          <a class="button" href={LINKS.edit(id)}>
            {labels.editRequest}
          </a>
          <button type="button" class="button opens" popovertarget="downloads">
            {labels.download}
          </button>
          <Downloads result={result} />
        </div>
        <Problem error={saving.error} />
        {turn.options.revise && earlier && <Changes id={id} since={earlier.id} />}
        {corrections.length > 0 && <CorrectionBar result={result} corrections={corrections} thread={thread} />}
      </div>
      <Report
        result={worded}
        lang={labels.lang}
        evidence={evidence}
        fileUrl={(name) => charts.get(name)?.url ?? API + filePath(id, name)}
        svgOf={(picture) => charts.get(picture.replace(/png$/, "svg"))?.svg}
        afterFigure={afterFigure}
      />
      <div class="page after">
        <Turns title={labels.laterTurns} turns={after} />
        <h2>{labels.followUp}</h2>
        <Box
          place={new DraftPlace(`follow-up.${id}`, draftAfter(turn))}
          setup={setup}
          earlier={turn}
          label={labels.followUp}
        />
      </div>
    </div>
  );
}
