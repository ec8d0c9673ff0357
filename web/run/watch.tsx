import type { ComponentChildren, VNode } from "preact";
import type { Result } from "../../src/core/result.ts";
import { dollars } from "../../src/report/content/labels.ts";
import { useNow } from "../hooks.ts";
import { advised } from "../labels/advice.ts";
import { useLabels } from "../labels/context.ts";
import { Facts, listAddresses, ModelNames, Problem } from "../parts.tsx";
import { Graph } from "./graph.tsx";
import { PlanEditor } from "./plan.tsx";
import type { Branch, Progress } from "./progress.ts";
import { Standing } from "./standing.tsx";
import { kindOf, type Thread, Turns } from "./thread.tsx";
import { Bar, ProvedSections } from "./underway.tsx";

interface Props {
  result: Result;
  thread: Thread;
  progress: Progress;
  error?: unknown;
  refresh(): void;
}

function Section(props: { title: string; when: boolean; children: ComponentChildren }): VNode | null {
  if (!props.when) return null;
  return (
    <section>
      <h2>{props.title}</h2>
      {props.children}
    </section>
  );
}

function BranchCard({ branch: { title, outcome }, running }: { branch: Branch; running: boolean }): VNode {
  const labels = useLabels();
  const unfinished = running ? labels.branchBusy : labels.branchStopped;
  const state = outcome ? (outcome.failed ? "failed" : "done") : running ? "current" : "stopped";
  return (
    <li data-state={state}>
      {title}
      <span class="small mark">
        {outcome ? (outcome.failed ? labels.statuses.failed : labels.evidenceFound(outcome.evidence)) : unfinished}
      </span>
    </li>
  );
}

function Work({ result, progress, refresh }: Props): VNode {
  const labels = useLabels();
  const { plan = result.plan, branches, verdicts, notices, steps, isRetrying, bars, sections } = progress;
  const running = result.status === "running";
  const paused = result.status === "paused";
  const arePlanned = plan.every((item) => branches.some(({ title }) => title === item));
  return (
    <>
      {running && bars.map((work) => <Bar key={work.encoder ?? work.stage} work={work} />)}
      {paused && <PlanEditor result={result} hasPlanner={Boolean(progress.setting?.models.planner)} onSent={refresh} />}
      <Section title={labels.provedSections(sections.length, sections[0]?.total ?? 0)} when={sections.length > 0}>
        <p class="small">{labels.sectionsAre}</p>
        <ProvedSections result={result} sections={sections} />
      </Section>
      <Section title={labels.plan} when={!paused && !arePlanned}>
        <ol class="plan">
          {plan.map((item) => (
            <li key={item}>{item}</li>
          ))}
        </ol>
      </Section>
      <Section title={arePlanned ? labels.plan : labels.branches} when={branches.length > 0}>
        <ul class="branches">
          {branches.map((branch) => (
            <BranchCard key={branch.id} branch={branch} running={running} />
          ))}
        </ul>
      </Section>
      <Section title={labels.verdicts} when={verdicts.length > 0}>
        <ul class="lines" aria-live="polite">
          {verdicts.map(({ seq, accepted, reason }) => (
            <li key={seq} data-state={accepted ? "done" : "again"}>
              <strong class="mark">{accepted ? labels.accepted : labels.notYet}</strong>
              <span>{reason}</span>
            </li>
          ))}
        </ul>
      </Section>
      <Section title={labels.notices} when={notices.length > 0}>
        {notices.map((notice) => (
          <p key={notice.message} class="callout">
            {advised(notice, labels.lang).message}
          </p>
        ))}
      </Section>
      <Section title={labels.activity} when={running && steps.length > 0}>
        {isRetrying && <p class="callout">{labels.retrying}</p>}
        <ul class="lines small">
          {steps.toReversed().map(({ key, kind, label, done }) => (
            <li key={key} data-state={done ? "done" : "current"}>
              <span class="mark">{labels.steps[kind]}</span>
              <span class="one-line">{(kind === "model" && labels.roles[label]) || label}</span>
            </li>
          ))}
        </ul>
      </Section>
    </>
  );
}

function clock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function Meters({ result, progress }: Props): VNode {
  const labels = useLabels();
  const { usage = result.usage, setting, filesRead, workedMs, lastAt } = progress;
  const running = result.status === "running" && progress.running;
  const now = useNow(1000, running);
  const sources = [[...new Set(setting?.sources)].join(" · "), filesRead && labels.filesRead(filesRead)].filter(
    Boolean,
  );
  const facts: [string, ComponentChildren][] = [
    [labels.cost, usage.costUsd === null ? labels.unknownCost : dollars(usage.costUsd)],
    [labels.calls, String(usage.calls)],
    [labels.tokens, (usage.inputTokens + usage.outputTokens).toLocaleString(labels.lang)],
    [labels.elapsed, clock(workedMs + (running ? Math.max(0, now - lastAt) : 0))],
    [labels.model, setting && <ModelNames models={setting.models} />],
    [labels.sources, sources.join(" ")],
    [labels.addresses, listAddresses(setting?.addresses)],
  ];
  return <Facts facts={facts} />;
}

/** A run that has no report yet: waiting, working, paused or stopped. */
export function Watch(props: Props): VNode {
  const labels = useLabels();
  const { result, thread, progress, error } = props;
  const isUnderway = result.status === "running" || result.status === "paused";
  return (
    <div class="page watch" data-status={result.status}>
      <div>
        <Turns which="earlierTurns" turns={thread.before} />
        <p class="small">{labels.kinds[kindOf(thread.turn)].name}</p>
        <h1 lang={result.lang}>{result.input.slice(0, 600)}</h1>
        <Standing {...props} />
        <Problem error={error} />
        <Work {...props} />
      </div>
      <aside aria-label={labels.graph}>
        <h2>{labels.graph}</h2>
        <Graph
          turn={thread.turn}
          current={isUnderway ? Object.values(progress.current) : []}
          visited={progress.visited}
        />
        <Meters {...props} />
      </aside>
    </div>
  );
}
