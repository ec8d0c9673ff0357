import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { messageOf, UratoriError } from "../src/core/errors.ts";
import type { Estimate, Status } from "../src/core/result.ts";
import { isPassing } from "./hooks.ts";
import { explained } from "./labels/advice.ts";
import { useLabels } from "./labels/context.ts";
import type { Labels } from "./labels/en.ts";
import { LINKS } from "./route.ts";

export function Form(props: { class?: string; onSubmit(): void; children: ComponentChildren }): VNode {
  const submit = (event: Event): void => {
    event.preventDefault();
    props.onSubmit();
  };
  return <form {...props} onSubmit={submit} />;
}

/** Safari ends a composition before it reports the Enter that confirmed it, and marks that key with code 229. */
function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === 229;
}

interface TextBoxProps {
  value: string;
  onChange(value: string): void;
  id?: string;
  class?: string;
  "aria-label"?: string;
  "aria-describedby"?: string;
  placeholder?: string;
  required?: boolean;
  /** Takes the cursor when it appears. */
  focused?: boolean;
  /** Enter submits the form. Ctrl+Enter does so in any case. */
  enterSubmits?: boolean;
}

/** A text area that grows with its text. */
export function TextBox({ onChange, focused, enterSubmits, ...attributes }: TextBoxProps): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  // A touch keyboard has no Shift+Enter, and would cover half the screen if it came up unasked.
  const isTouch = matchMedia("(pointer: coarse)").matches;
  useLayoutEffect(() => {
    if (focused && !isTouch) box.current?.focus();
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    if (!(event.ctrlKey || event.metaKey || (enterSubmits && !isTouch))) return;
    event.preventDefault();
    box.current?.form?.requestSubmit();
  }

  return <textarea {...attributes} ref={box} onKeyDown={onKeyDown} onInput={(e) => onChange(e.currentTarget.value)} />;
}

export function Toggle(props: { label: string; checked: boolean; onChange(checked: boolean): void }): VNode {
  return (
    <label class="toggle">
      <input type="checkbox" checked={props.checked} onChange={(e) => props.onChange(e.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

export function RemoveButton({ name, onClick }: { name: string; onClick(): void }): VNode {
  return (
    <button type="button" class="button plain" aria-label={useLabels().remove(name)} onClick={onClick}>
      ×
    </button>
  );
}

export function Badge({ status }: { status: Status }): VNode {
  return (
    <span class="badge" data-status={status}>
      {useLabels().statuses[status]}
    </span>
  );
}

/** What went wrong, and what to do. */
export function Problem({ error }: { error: unknown }): VNode | null {
  const { lang } = useLabels();
  if (!error) return null;
  return (
    <p class="callout bad" role="alert">
      {error instanceof UratoriError ? explained(error, lang) : messageOf(error)}
    </p>
  );
}

/** Stands in for a screen whose data has not come. If it never will, there is a way on. */
export function Waiting({ error }: { error?: unknown }): VNode {
  const labels = useLabels();
  const isFinal = Boolean(error) && !isPassing(error);
  return (
    <div class="page waiting">
      {isFinal && <h1>{labels.unavailable}</h1>}
      {error ? <Problem error={error} /> : <p class="loading">{labels.loading}</p>}
      {isFinal && (
        <a class="button" href={LINKS.history}>
          {labels.allHistory}
        </a>
      )}
    </div>
  );
}

/** The model that has most roles, and then each other one with its own. */
export function ModelNames({ models }: { models: Record<string, string> }): VNode {
  const labels = useLabels();
  const rolesOf = (name: string): string[] =>
    Object.keys(models).flatMap((role) => (models[role] === name ? (labels.roles[role] ?? role) : []));
  const [main, ...others] = [...new Set(Object.values(models))].sort((a, b) => rolesOf(b).length - rolesOf(a).length);
  return <>{[main ?? labels.noModel, ...others.map((name) => `${name} (${rolesOf(name).join(", ")})`)].join(" · ")}</>;
}

/** Names with their values. One that has no value is left out. */
export function Facts({ facts }: { facts: [string, ComponentChildren][] }): VNode {
  return <dl class="facts">{facts.map(([name, value]) => value && [<dt>{name}</dt>, <dd>{value}</dd>])}</dl>;
}

export function listAddresses(addresses: Record<string, string> = {}): string {
  return Object.entries(addresses)
    .map(([service, address]) => `${service} → ${address}`)
    .join(" · ");
}

/** The time and the cost, or the calls where their price is unknown. */
export function likely({ seconds, costUsd, calls }: Estimate, labels: Labels): string[] {
  const cost = costUsd === null ? labels.callCount(calls) : `$${costUsd.toFixed(2)}`;
  return [labels.minutes(Math.ceil(seconds / 60)), cost];
}
