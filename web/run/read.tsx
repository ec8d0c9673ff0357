import type { ComponentChildren, VNode } from "preact";
import { useMemo, useRef } from "preact/hooks";
import type { LabelledEvidence } from "../../src/core/passage.ts";
import type { Claim, ClaimFigure, Result } from "../../src/core/result.ts";
import { correctionIdOf, correctionsOf } from "../../src/report/content/corrections.ts";
import { Report } from "../../src/report/view/report.tsx";
import { isDelivered } from "../../src/runs/status.ts";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import { requestUnmatched } from "../../src/workflows/analyze/messages.ts";
import { filePath, get } from "../api.ts";
import { Box } from "../compose/box.tsx";
import { DraftPlace, draftAfter, editOf } from "../compose/draft.ts";
import { useAction, useLoaded } from "../hooks.ts";
import { withPageWords } from "../labels/advice.ts";
import { useLabels } from "../labels/context.ts";
import { Problem, Waiting } from "../parts.tsx";
import { go, LINKS } from "../route.ts";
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

/** The nearest query that could be made for a request that was not understood. */
function Suggestion({ thread, title, sql }: { thread: Thread; title: string; sql: string }): VNode {
  function edit(): void {
    editOf(thread).change({ input: title, sql });
    go(LINKS.edit(thread.turn.id));
  }
  return (
    <>
      <pre>{sql}</pre>
      <button type="button" class="button" onClick={edit}>
        {useLabels().editQuery}
      </button>
    </>
  );
}

/** A delivered run: the same report as in the saved file, between the rest of its thread and a box for the next turn. */
export function Read({ result, thread, setup }: { result: Result; thread: Thread; setup: ServerSetup }): VNode {
  const labels = useLabels();
  const saving = useAction();
  const foot = useRef<HTMLDivElement>(null);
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
  const { title, sql } = result.gaps.find(({ code }) => code === requestUnmatched.code)?.values ?? {};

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
        <Turns which="earlierTurns" turns={before} />
        <div class="row">
          <Given turn={turn} />
          <button type="button" class="button" onClick={() => foot.current?.querySelector("textarea")?.focus()}>
            {labels.toFollowUp}
          </button>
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
        forCommand={sql && <Suggestion thread={thread} title={String(title)} sql={String(sql)} />}
      />
      <div class="page after" ref={foot}>
        <Turns which="laterTurns" turns={after} />
        <h2>{labels.followUp}</h2>
        {after.some(({ status }) => isDelivered(status)) && <p class="small">{labels.followsThis}</p>}
        <Box
          place={new DraftPlace(`follow-up.${id}`, draftAfter(turn, before))}
          setup={setup}
          earlier={turn}
          label={labels.followUp}
        />
      </div>
    </div>
  );
}
