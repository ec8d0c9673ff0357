import type { VNode } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { WorkflowName } from "../src/core/choices.ts";
import type { RunSummary } from "../src/core/result.ts";
import { get } from "./api.ts";
import { pause, useLoaded, useNow, useTitle } from "./hooks.ts";
import { useLabels } from "./labels/context.ts";
import { Badge, Problem } from "./parts.tsx";
import { LINKS } from "./route.ts";

const PAGE = 30;
const RECENT = 4;
const REFRESH_MS = 5000;
const TYPING_MS = 150;

function useRuns(query: Record<string, string>): { value?: RunSummary[]; error?: unknown } {
  const path = `runs?${new URLSearchParams(query)}`;
  return useLoaded(
    async (signal) => {
      if (query.q) await pause(TYPING_MS);
      return get<RunSummary[]>(path, signal);
    },
    [path, useNow(REFRESH_MS)],
  );
}

function Rows({ runs, onOpen }: { runs: RunSummary[]; onOpen?(id: string): void }): VNode {
  const labels = useLabels();
  const dates = new Intl.DateTimeFormat(labels.lang, { dateStyle: "medium", timeStyle: "short" });
  return (
    <ul>
      {runs.map(({ id, input, workflow, status, createdAt, uploads = [] }) => (
        <li key={id}>
          <a class="run-link" href={LINKS.run(id)} onClick={() => onOpen?.(id)}>
            <span class="input">{input.slice(0, 300).replace(/^#+ /, "")}</span>
            <span class="small">
              {[labels.kinds[workflow as WorkflowName]?.name, dates.format(new Date(createdAt)), ...uploads].join(
                " · ",
              )}
            </span>
            <Badge status={status} />
          </a>
        </li>
      ))}
    </ul>
  );
}

export function Recent(): VNode | null {
  const labels = useLabels();
  const { value: runs } = useRuns({ limit: String(RECENT) });
  if (!runs?.length) return null;
  return (
    <section class="recent">
      <h2>{labels.recent}</h2>
      <Rows runs={runs} />
      <a href={LINKS.history}>{labels.allHistory}</a>
    </section>
  );
}

/** Where the list was left. It is kept in the browser's history, so that Back returns there. */
interface Place {
  pages: number;
  /** The run that was opened, or else the first of those that were just added. */
  opened?: string;
}

const placeLeft = (): Place => history.state ?? { pages: 1 };

/** One page of runs, and on request the page after it. */
function Pages({ q, before, number = 1 }: { q: string; before?: string; number?: number }): VNode {
  const labels = useLabels();
  const { value: runs, error } = useRuns({ q, limit: String(PAGE + 1), ...(before && { before }) });
  const [{ pages }, setPlace] = useState(placeLeft);
  const shown = runs?.slice(0, PAGE) ?? [];
  const hasMore = (runs?.length ?? 0) > PAGE;
  useLayoutEffect(() => setPlace(placeLeft), [q]);
  useLayoutEffect(() => {
    const run = shown.find(({ id }) => id === placeLeft().opened);
    if (run) document.querySelector<HTMLElement>(`[href="${LINKS.run(run.id)}"]`)?.focus();
  }, [runs === undefined]);

  function showOlder(): void {
    history.replaceState({ pages: number + 1, opened: runs?.[PAGE]?.id } satisfies Place, "");
    setPlace(placeLeft);
  }

  return (
    <>
      <Problem error={error} />
      {shown.length > 0 && (
        <Rows runs={shown} onOpen={(opened) => history.replaceState({ ...placeLeft(), opened }, "")} />
      )}
      {!before && (
        <p class={shown.length > 0 ? "aloud" : "empty"} role="status">
          {runs && (shown.length > 0 ? labels.found(shown.length) : q ? labels.noMatches : labels.noRuns)}
        </p>
      )}
      {!before && !q && runs?.length === 0 && (
        <a class="button primary" href={LINKS.compose}>
          {labels.firstRun}
        </a>
      )}
      {hasMore && number < pages && <Pages q={q} number={number + 1} before={shown.at(-1)?.id} />}
      {hasMore && number >= pages && (
        <button type="button" class="button older" onClick={showOlder}>
          {labels.older}
        </button>
      )}
    </>
  );
}

export function History(props: { query: string }): VNode {
  const labels = useLabels();
  const [query, setQuery] = useState(props.query);
  useTitle(labels.history);

  /** The words are kept in the address, so that Back returns to what they found. */
  function search(words: string): void {
    setQuery(words);
    history.replaceState(null, "", words ? LINKS.search(words) : LINKS.history);
  }

  return (
    <div class="page history">
      <h1>{labels.history}</h1>
      <input
        type="search"
        maxLength={200}
        aria-label={labels.search}
        placeholder={labels.search}
        value={query}
        onInput={(e) => search(e.currentTarget.value)}
      />
      <Pages q={query.trim()} />
    </div>
  );
}
