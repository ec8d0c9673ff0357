import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { WorkflowName } from "../../src/core/result.ts";
import { READS_TABLES } from "../../src/runs/tables.ts";
import type { ServerSetup } from "../api.ts";
import { Recent } from "../history.tsx";
import { useAction, useTitle } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Form, ModelNames, Problem, TextBox, Toggle } from "../parts.tsx";
import { Attachments, useUploads } from "./attachments.tsx";
import { changeDraft, type Draft, HAS_PLAN, sendDraft, useDraft } from "./draft.ts";

type Props = { draft: Draft; setup: ServerSetup };

function WorkflowChoice({ chosen }: { chosen: WorkflowName }): VNode {
  const labels = useLabels();
  return (
    <fieldset class="choices" aria-describedby="about">
      <legend class="aloud">{labels.workflow}</legend>
      {(Object.keys(labels.workflows) as WorkflowName[]).map((workflow) => (
        <label key={workflow}>
          <input
            type="radio"
            name="workflow"
            checked={workflow === chosen}
            onChange={() => changeDraft({ workflow })}
          />
          {labels.workflows[workflow].name}
        </label>
      ))}
    </fieldset>
  );
}

function MoreOptions({ draft, setup }: Props): VNode {
  const labels = useLabels();
  const { workflow, lang = "", instructions = "", sql = "", strict = setup.defaults.strict } = draft;
  // A setting that is in force must not be hidden when the page is opened again.
  const [open, setOpen] = useState(Boolean(lang || instructions || sql || strict));
  return (
    <details class="more" open={open} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>{labels.more}</summary>
      <label class="field">
        {labels.reportLanguage}
        <select value={lang} onChange={(e) => changeDraft({ lang: e.currentTarget.value })}>
          <option value="">{labels.sameLanguage}</option>
          <option value="ja">日本語</option>
          <option value="en">English</option>
        </select>
      </label>
      <div class="field">
        <label for="instructions">{labels.instructions}</label>
        <TextBox id="instructions" value={instructions} onChange={(text) => changeDraft({ instructions: text })} />
      </div>
      {workflow === "analyze" && (
        <div class="field">
          <label for="sql">{labels.sql}</label>
          <TextBox id="sql" class="code" value={sql} onChange={(text) => changeDraft({ sql: text })} />
        </div>
      )}
      <Toggle label={labels.strict} checked={strict} onChange={(checked) => changeDraft({ strict: checked })} />
    </details>
  );
}

/** What the run will work with, so that nobody is surprised at where a question goes. */
function InUse({ draft: { workflow, files }, setup }: Props): VNode {
  const labels = useLabels();
  const offer = setup.workflows.find(({ name }) => name === workflow);
  const search = (files.length > 0 ? offer?.searchWithFiles : offer?.search) ?? [];
  const sources = [
    ...files.map(({ name }) => name),
    ...[...setup.docs, ...(READS_TABLES.includes(workflow) ? setup.data : [])].map(labels.onServer),
    ...(offer?.tools ?? []).map(labels.tool),
    ...(search.length > 0 ? [labels.web(search.join(", "))] : []),
  ];
  return (
    <dl class="facts">
      <dt>{labels.model}</dt>
      <dd>
        <ModelNames models={setup.models} />
      </dd>
      <dt>{labels.sources}</dt>
      <dd>{sources.join(" · ") || labels.noSources}</dd>
    </dl>
  );
}

export function Compose({ setup }: { setup: ServerSetup }): VNode {
  const labels = useLabels();
  const draft = useDraft();
  const uploads = useUploads(setup.maxUploadBytes);
  const sending = useAction();
  const { workflow, input, files, approve = setup.defaults.approve } = draft;
  const words = labels.workflows[workflow];
  const lacks = setup.workflows.find(({ name }) => name === workflow)?.lacks;
  const need = lacks === "sources" && files.length > 0 ? undefined : lacks;
  const isReady = !need && uploads.pending.length === 0 && !sending.busy;
  // The text for a check is pasted and edited, paragraphs and all.
  const enterSubmits = workflow !== "check";
  useTitle(labels.compose);

  return (
    <div class="page compose">
      <h1>{labels.headline}</h1>
      <p class="lede">{labels.promise}</p>
      <Form onSubmit={() => isReady && input.trim() && sending.perform(sendDraft)}>
        <WorkflowChoice chosen={workflow} />
        <p id="about" class="small">
          {words.about}
        </p>
        <div class="sheet" data-dragging={uploads.dragging || undefined}>
          <TextBox
            aria-label={words.prompt}
            placeholder={words.example}
            value={input}
            onChange={(text) => changeDraft({ input: text })}
            enterSubmits={enterSubmits}
            focused
            required
          />
          <Attachments files={files} uploads={uploads} />
          <div class="row foot">
            {HAS_PLAN.includes(workflow) && (
              <Toggle label={labels.approveFirst} checked={approve} onChange={(on) => changeDraft({ approve: on })} />
            )}
            <span class="gap" />
            {enterSubmits && <span class="small with-pointer">{labels.enterHint}</span>}
            <button type="submit" class="button primary" aria-disabled={!isReady} aria-describedby="need">
              {labels.start}
            </button>
          </div>
        </div>
        <div id="need" role="status">
          {need && <p class="callout">{labels.needs[need]}</p>}
        </div>
        <Problem error={sending.error} />
        <InUse draft={draft} setup={setup} />
        <MoreOptions draft={draft} setup={setup} />
      </Form>
      <Recent />
    </div>
  );
}
