import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useTitle } from "./hooks.ts";
import { useLabels } from "./labels/context.ts";
import { Form } from "./parts.tsx";
import { recall, remember } from "./stored.ts";

export function Gate({ refused }: { refused: boolean }): VNode {
  const { gate } = useLabels();
  const [text, setText] = useState("");
  const field = useRef<HTMLInputElement>(null);
  useTitle(gate.title);
  useLayoutEffect(() => field.current?.focus(), []);

  function submit(): void {
    const token = text.replace(/^.*#token=/, "").trim();
    // The same token again is worth another try: the server may have been restarted with it.
    if (token === recall("token")) location.reload();
    else remember("token", token);
  }

  return (
    <Form class="page gate" onSubmit={submit}>
      <h1>{gate.title}</h1>
      <p class={refused ? "callout bad" : "lede"} role={refused ? "alert" : undefined}>
        {refused ? gate.wrong : gate.missing}
      </p>
      <label class="field">
        {gate.field}
        <input
          ref={field}
          type="password"
          required
          autocomplete="off"
          value={text}
          onInput={(e) => setText(e.currentTarget.value)}
        />
      </label>
      <button type="submit" class="button primary">
        {gate.submit}
      </button>
    </Form>
  );
}
