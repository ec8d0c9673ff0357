import type { VNode } from "preact";
import type { Approval } from "../../src/core/request.ts";
import type { Result } from "../../src/core/result.ts";
import { post } from "../api.ts";
import { useAction } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Form, Problem, RemoveButton, TextBox } from "../parts.tsx";
import { useStored } from "../stored.ts";

interface Edit {
  /** The plan that it was made to. An edit is no use once the planner has proposed another. */
  of: string;
  items: string[];
  comment: string;
}

export function PlanEditor({ result: { id, plan }, onSent }: { result: Result; onSent(): void }): VNode {
  const labels = useLabels();
  const sending = useAction();
  const [stored, store] = useStored<Edit>(`plan.${id}`);
  const proposed = plan.join("\n");
  const edit = stored?.of === proposed ? stored : { of: proposed, items: plan, comment: "" };
  const { items, comment } = edit;
  const kept = items.map((item) => item.replace(/\s*\n\s*/g, " ").trim()).filter(Boolean);
  const setItems = (next: string[]): void => store({ ...edit, items: next });
  const send = (approval: Approval): Promise<void> =>
    sending.perform(async () => {
      await post(`runs/${id}/resume`, approval);
      store(undefined);
      onSent();
    });

  return (
    <>
      <Form onSubmit={() => kept.length > 0 && send(kept.join("\n") === proposed ? {} : { plan: kept })}>
        <ol class="plan-items">
          {items.map((item, index) => (
            <li key={index}>
              <TextBox
                aria-label={labels.planItem(index + 1)}
                value={item}
                onChange={(text) => setItems(items.with(index, text))}
                focused={item === ""}
              />
              <RemoveButton name={labels.planItem(index + 1)} onClick={() => setItems(items.toSpliced(index, 1))} />
            </li>
          ))}
        </ol>
        <div class="row">
          <button type="button" class="button" onClick={() => setItems([...items, ""])}>
            <span aria-hidden="true">＋</span> {labels.addItem}
          </button>
          <span class="gap" />
          <button type="submit" class="button primary" aria-disabled={kept.length === 0 || sending.busy}>
            {labels.approve}
          </button>
        </div>
      </Form>
      <Problem error={sending.error} />
      <Form class="field replan" onSubmit={() => comment.trim() && send({ comment: comment.trim() })}>
        <label for="comment">{labels.comment}</label>
        <div class="row tight">
          <TextBox
            id="comment"
            value={comment}
            onChange={(text) => store({ ...edit, comment: text })}
            enterSubmits
            required
          />
          <button type="submit" class="button">
            {labels.replan}
          </button>
        </div>
      </Form>
    </>
  );
}
