import type { VNode } from "preact";
import type { Approval } from "../../src/core/request.ts";
import type { Result } from "../../src/core/result.ts";
import { post } from "../api.ts";
import { useAction } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Form, likely, Problem, RemoveButton, TextBox } from "../parts.tsx";
import { useStored } from "../stored.ts";

interface Edit {
  /** The plan that it was made to. An edit is no use once the planner has proposed another. */
  of: string;
  items: string[];
  comment: string;
  answers?: string[];
}

/** All that the user has written, whichever button sends it. */
function approvalOf({ of, items, comment, answers }: Edit): Approval {
  const plan = items.map((item) => item.replace(/\s*\n\s*/g, " ").trim()).filter(Boolean);
  return {
    plan: plan.length === 0 || plan.join("\n") === of ? undefined : plan,
    comment: comment.trim() || undefined,
    answers: answers?.some((answer) => answer.trim()) ? answers : undefined,
  };
}

/** `hasPlanner`: only a model can act on a comment. */
export function PlanEditor(props: { result: Result; hasPlanner: boolean; onSent(): void }): VNode {
  const { id, plan, questions = [], estimate } = props.result;
  const labels = useLabels();
  const sending = useAction();
  const [stored, store] = useStored<Edit>(`plan.${id}`);
  const proposed = plan.join("\n");
  const edit = stored?.of === proposed ? stored : { of: proposed, items: plan, comment: "" };
  const { items, comment, answers = questions.map(() => "") } = edit;
  const approval = approvalOf(edit);
  const setItems = (next: string[]): void => store({ ...edit, items: next });
  const canStart = plan.length === 0 || approval.comment || items.some((item) => item.trim());
  const canReplan = approval.comment || (approval.answers && !approval.plan);
  const send = (answer: Approval): Promise<void> =>
    sending.perform(async () => {
      await post(`runs/${id}/resume`, answer);
      store(undefined);
      props.onSent();
    });

  /** The planner needs something to go on, so with nothing written the button leads to the comment. */
  function replan(): void {
    if (canReplan) send(approval);
    else document.getElementById("comment")?.focus();
  }

  return (
    <Form class="approval" onSubmit={() => canStart && send({ ...approval, proceed: true })}>
      {questions.length > 0 && <h2>{labels.questions}</h2>}
      {questions.map(({ question, assumption }, index) => (
        <div key={question} class="field">
          <label for={`answer-${index}`}>{question}</label>
          <TextBox
            id={`answer-${index}`}
            aria-describedby={`assumed-${index}`}
            value={answers[index] ?? ""}
            onChange={(text) => store({ ...edit, answers: answers.with(index, text) })}
          />
          <p id={`assumed-${index}`} class="small">
            {labels.assumed(assumption)}
          </p>
        </div>
      ))}
      <h2>{labels.plan}</h2>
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
      <button type="button" class="button" onClick={() => setItems([...items, ""])}>
        <span aria-hidden="true">＋</span> {labels.addItem}
      </button>
      {props.hasPlanner && (
        <div class="field">
          <label for="comment">{labels.comment}</label>
          <TextBox id="comment" value={comment} onChange={(text) => store({ ...edit, comment: text })} />
        </div>
      )}
      <Problem error={sending.error} />
      <div class="row">
        <span class="gap small">{estimate && estimate.calls > 0 && labels.goingOn(likely(estimate, labels))}</span>
        {props.hasPlanner && (
          <button type="button" class="button" aria-disabled={sending.busy} onClick={replan}>
            {labels.replan}
          </button>
        )}
        <button type="submit" class="button primary" aria-disabled={!canStart || sending.busy}>
          {labels.approve}
        </button>
      </div>
    </Form>
  );
}
