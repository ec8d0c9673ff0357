import type { VNode } from "preact";
import type { Result, WorkflowName } from "../../src/core/result.ts";
import { type ServerSetup, startRun } from "../api.ts";
import { useAction } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Form, Problem, TextBox } from "../parts.tsx";
import { go, LINKS } from "../route.ts";
import { useStored } from "../stored.ts";

export function FollowUp({ result, setup }: { result: Result; setup: ServerSetup }): VNode {
  const labels = useLabels();
  const sending = useAction();
  const offered = setup.workflows.flatMap(({ name, lacks }) => (name === "check" || lacks === "model" ? [] : name));
  const [stored, store] = useStored<{ workflow: WorkflowName; input: string }>(`follow-up.${result.id}`);
  const { workflow, input } = stored ?? {
    workflow: offered.find((name) => name === result.workflow) ?? "ask",
    input: "",
  };

  async function send(): Promise<void> {
    const id = await startRun(workflow, input, { after: result.id });
    store(undefined);
    go(LINKS.run(id));
  }

  return (
    <Form class="follow-up" onSubmit={() => input.trim() && sending.perform(send)}>
      <h2>
        <label for="follow-up">{labels.followUp}</label>
      </h2>
      <div class="sheet">
        <TextBox
          id="follow-up"
          placeholder={labels.followUpHint}
          value={input}
          onChange={(text) => store({ workflow, input: text })}
          enterSubmits
          required
        />
        <div class="row foot">
          <select
            aria-label={labels.workflow}
            value={workflow}
            onChange={(e) => store({ input, workflow: e.currentTarget.value as WorkflowName })}
          >
            {offered.map((name) => (
              <option key={name} value={name}>
                {labels.workflows[name].name}
              </option>
            ))}
          </select>
          <span class="gap" />
          <button type="submit" class="button primary" aria-disabled={sending.busy}>
            {labels.start}
          </button>
        </div>
      </div>
      <Problem error={sending.error} />
    </Form>
  );
}
