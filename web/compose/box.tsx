import type { VNode } from "preact";
import { READS_TABLES } from "../../src/core/choices.ts";
import type { ServerSetup, Turn } from "../../src/server/routes/schemas.ts";
import { post } from "../api.ts";
import { useAction, useShared } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Form, Problem, TextBox, Toggle } from "../parts.tsx";
import { go, LINKS } from "../route.ts";
import { Attachments } from "./attachments.tsx";
import { type Draft, type DraftPlace, useDraft } from "./draft.ts";
import { DepthChoice, InUse, KindChoice, MoreOptions } from "./options.tsx";
import { HAS_PLAN, outlookOf } from "./request.ts";
import { readings, remarks, transfers } from "./uploads.ts";

interface Props {
  place: DraftPlace;
  setup: ServerSetup;
  /** The run that this request follows up. */
  earlier?: Turn;
  label: string;
  /** Takes the cursor when it appears. */
  focused?: boolean;
}

/** The one box in which any request is written: a new one, a follow-up, or an old one that is edited. */
export function Box({ place, setup, earlier, label, focused }: Props): VNode {
  const labels = useLabels();
  const draft = useDraft(place);
  const sending = useAction();
  const underway = useShared(transfers).filter((transfer) => transfer.draft === place.key);
  const outlook = outlookOf(draft, { setup, earlier, readings: useShared(readings), transfers: underway });
  const { kind, workflow, options, need } = outlook;
  const { input, approve = setup.defaults.approve } = draft;
  const change = (changes: Partial<Draft>): void => place.change(changes);
  const parts = { draft, outlook, setup, change };
  const isReady = !need && !sending.busy;
  // The text for a check is pasted and edited, paragraphs and all.
  const enterSubmits = kind !== "check";

  async function send(): Promise<void> {
    const { id } = await post<{ id: string }>("runs", { workflow, input, options });
    place.clear();
    remarks.change((all) => ({ ...all, [place.key]: undefined }));
    go(LINKS.run(id));
  }

  return (
    <Form class="box" onSubmit={() => isReady && input.trim() && sending.perform(send)}>
      <div class="sheet">
        <TextBox
          aria-label={label}
          placeholder={draft.chosen ? labels.kinds[kind].example : earlier ? labels.followUpHint : labels.requestHint}
          value={input}
          onChange={(text) => change({ input: text })}
          enterSubmits={enterSubmits}
          focused={focused}
          required
        />
        <Attachments place={place} files={draft.files} setup={setup} computes={READS_TABLES.includes(workflow)} />
        <div class="how">
          <KindChoice {...parts} />
          {kind === "research" && setup.models.writer && <DepthChoice {...parts} />}
          {options.sql && (
            <p class="callout">
              {labels.runsOwnSql}{" "}
              <button type="button" class="link" onClick={() => change({ sql: "" })}>
                {labels.dropSql}
              </button>
            </p>
          )}
          <div id="need" role="status">
            {need && <p class={need === "time" ? "small" : "callout"}>{labels.needs[need]}</p>}
          </div>
          <Problem error={sending.error} />
          <div class="row">
            {HAS_PLAN.includes(workflow) && (
              <Toggle label={labels.approveFirst} checked={approve} onChange={(on) => change({ approve: on })} />
            )}
            <span class="gap" />
            <span class="small with-pointer">{enterSubmits ? labels.enterHint : labels.controlEnterHint}</span>
            <button type="submit" class="button primary" aria-disabled={!isReady} aria-describedby="need">
              {labels.start}
            </button>
          </div>
        </div>
      </div>
      <InUse {...parts} />
      <MoreOptions {...parts} />
    </Form>
  );
}
