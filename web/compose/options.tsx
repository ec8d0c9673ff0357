import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Depth, READS_TABLES } from "../../src/core/choices.ts";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import { useLabels } from "../labels/context.ts";
import { Facts, likely, listAddresses, ModelNames, TextBox, Toggle } from "../parts.tsx";
import type { Draft } from "./draft.ts";
import type { Outlook } from "./request.ts";

interface Props {
  draft: Draft;
  outlook: Outlook;
  setup: ServerSetup;
  change(changes: Partial<Draft>): void;
}

export function KindChoice({ draft, outlook: { kind, kinds }, change }: Props): VNode {
  const labels = useLabels();
  const isProposed = draft.chosen !== kind;
  return (
    <>
      <fieldset class="choices kinds" aria-describedby="about">
        <legend class="aloud">{labels.workflow}</legend>
        {kinds.map((one) => (
          <label key={one}>
            {/* A click, and not a change: pressing the proposal keeps it. */}
            <input type="radio" name="kind" checked={one === kind} onClick={() => change({ chosen: one })} />
            {labels.kinds[one].name}
          </label>
        ))}
      </fieldset>
      <p id="about" class="small" aria-live="polite">
        {isProposed && <strong>{labels.proposed(labels.kinds[kind].name)}</strong>}
        {labels.kinds[kind].about}{" "}
        {!isProposed && (
          <button type="button" class="link" onClick={() => change({ chosen: undefined })}>
            {labels.letItChoose}
          </button>
        )}
      </p>
    </>
  );
}

export function DepthChoice({ draft, setup, change }: Props): VNode {
  const labels = useLabels();
  const { depth = setup.defaults.depth } = draft;
  return (
    <fieldset class="choices depths">
      <legend class="aloud">{labels.depth}</legend>
      {(Object.keys(labels.depths) as Depth[]).map((one) => (
        <label key={one}>
          <input type="radio" name="depth" checked={one === depth} onChange={() => change({ depth: one })} />
          {labels.depths[one]}
          <span class="small">
            {likely(setup.estimates[one], labels).map((part) => (
              <span key={part}>{part}</span>
            ))}
          </span>
        </label>
      ))}
    </fieldset>
  );
}

export function MoreOptions({ draft, outlook, setup, change }: Props): VNode {
  const labels = useLabels();
  const { lang = "", instructions = "", sql = "", strict = setup.defaults.strict } = draft;
  // A setting that is in force must not be hidden when the page is opened again.
  const [open, setOpen] = useState(Boolean(lang || instructions || sql || strict));
  const languages = { ...(lang && { [lang]: lang }), ja: "日本語", en: "English" };
  return (
    <details class="more" open={open} onToggle={(e) => setOpen(e.currentTarget.open)}>
      <summary>{labels.more}</summary>
      <label class="field">
        {labels.reportLanguage}
        <select value={lang} onChange={(e) => change({ lang: e.currentTarget.value })}>
          <option value="">{outlook.kind === "revise" ? labels.reportsLanguage : labels.sameLanguage}</option>
          {Object.entries(languages).map(([code, name]) => (
            <option key={code} value={code}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <div class="field">
        <label for="instructions">{labels.instructions}</label>
        <TextBox id="instructions" value={instructions} onChange={(text) => change({ instructions: text })} />
      </div>
      {outlook.kind === "analyze" && (
        <div class="field">
          <label for="sql">{labels.sql}</label>
          <TextBox id="sql" class="code" value={sql} onChange={(text) => change({ sql: text })} />
        </div>
      )}
      {/* A check removes nothing. */}
      {outlook.kind !== "check" && (
        <Toggle label={labels.strict} checked={strict} onChange={(checked) => change({ strict: checked })} />
      )}
    </details>
  );
}

/** What the run will work with, so that nobody is surprised at where a question goes. */
export function InUse({ draft: { files }, outlook: { workflow }, setup }: Props): VNode {
  const labels = useLabels();
  const offer = setup.workflows.find(({ name }) => name === workflow);
  const search = (files.length > 0 ? offer?.searchWithFiles : offer?.search) ?? [];
  const own = [...setup.docs, ...(READS_TABLES.includes(workflow) ? setup.data : [])];
  const sources = [
    ...(files.length > 0 ? [labels.yourFiles(files.length)] : []),
    ...(own.length > 0 ? [labels.onServer(own)] : []),
    ...(offer?.tools ?? []).map(labels.tool),
    ...(search.length > 0 ? [labels.web(search.join(", "))] : []),
  ];
  return (
    <Facts
      facts={[
        [labels.model, <ModelNames models={setup.models} />],
        [labels.sources, sources.join(" · ") || labels.noSources],
        [labels.addresses, listAddresses(setup.addresses)],
      ]}
    />
  );
}
