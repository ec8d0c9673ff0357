import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Status } from "../../src/core/result.ts";
import type { ClaimChanges, Turn } from "../../src/server/routes/schemas.ts";
import { get } from "../api.ts";
import type { Kind } from "../compose/draft.ts";
import { useLoaded } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Badge, Problem } from "../parts.tsx";
import { LINKS } from "../route.ts";

const LONGEST_INPUT = 300;
/** More turns or changes than these would push the report itself out of sight. */
const TURNS_SHOWN_AT_ONCE = 2;
const CHANGES_SHOWN_AT_ONCE = 6;

/** A conversation, as seen from one of its runs. */
export interface Thread {
  turn: Turn;
  /** The run that it follows up. */
  earlier: Turn | undefined;
  before: Turn[];
  after: Turn[];
}

/** It is loaded again when the run's `status` changes. */
export function useThread(id: string, status?: Status): { thread?: Thread; error?: unknown } {
  const { value: turns = [], error } = useLoaded((signal) => get<Turn[]>(`runs/${id}/thread`, signal), [id, status]);
  const at = turns.findIndex((turn) => turn.id.startsWith(id.toUpperCase()));
  const turn = turns[at];
  const earlier = turns.find(({ id }) => id === turn?.options.after);
  return { error, thread: turn && { turn, earlier, before: turns.slice(0, at), after: turns.slice(at + 1) } };
}

export function kindOf({ workflow, options }: Turn): Kind {
  return options.revise ? "revise" : (workflow as Kind);
}

/** What was asked, and how the answer begins. */
function Exchange({ turn }: { turn: Turn }): VNode {
  const labels = useLabels();
  const { id, input, status, workflow, opening } = turn;
  return (
    <a href={LINKS.run(id)}>
      <span class="asked">{input.slice(0, LONGEST_INPUT).replace(/^#+ /, "")}</span>
      {/* A checked text opens with the user's own words again. */}
      {opening && workflow !== "check" && <span class="answered">{opening}</span>}
      <span class="small">
        {labels.kinds[kindOf(turn)].name}
        {status !== "complete" && <Badge status={status} />}
        <span class="open">{labels.openTurn}</span>
      </span>
    </a>
  );
}

/** Other runs of the conversation. Of those that stand above a run, only the last few are shown at first. */
export function Turns({ which, turns }: { which: "earlierTurns" | "laterTurns"; turns: Turn[] }): VNode | null {
  const labels = useLabels();
  const [isWhole, setWhole] = useState(which === "laterTurns");
  if (turns.length === 0) return null;
  const shown = isWhole ? turns : turns.slice(-TURNS_SHOWN_AT_ONCE);
  return (
    <nav class="turns" aria-label={labels[which]}>
      <h2>{labels[which]}</h2>
      {shown.length < turns.length && (
        <button type="button" class="link" onClick={() => setWhole(true)}>
          {labels.showEarlier(turns.length - shown.length)}
        </button>
      )}
      <ol>
        {shown.map((turn) => (
          <li key={turn.id}>
            <Exchange turn={turn} />
          </li>
        ))}
      </ol>
    </nav>
  );
}

/** The files and options that a run was given. */
export function Given({ turn: { workflow, sources, options } }: { turn: Turn }): VNode {
  const labels = useLabels();
  const { depth, strict, instructions } = options;
  const given = [
    sources.length > 0 && labels.givenSources(sources),
    depth && labels.givenDepth(labels.depths[depth]),
    strict && workflow !== "check" && labels.strict,
    instructions && `“${instructions.slice(0, LONGEST_INPUT)}”`,
  ];
  return <p class="small given">{given.filter(Boolean).join(" · ")}</p>;
}

/** What a revision did to the sentences of the report before it. */
export function Changes({ id, since }: { id: string; since: string }): VNode | null {
  const { changes: words } = useLabels();
  const { value, error } = useLoaded((signal) => get<ClaimChanges>(`runs/${id}/changes/${since}`, signal), [id]);
  if (!value) return <Problem error={error} />;
  const { added, removed, changed, unchanged } = value;
  const edits = [
    ...changed,
    ...added.map((after) => ({ before: undefined, after })),
    ...removed.map((before) => ({ before, after: undefined })),
  ];
  return (
    <details class="changes" open={edits.length <= CHANGES_SHOWN_AT_ONCE}>
      <summary>
        <strong>{words.title}</strong> {words.counts(added.length, changed.length, removed.length, unchanged)}
      </summary>
      <ul>
        {edits.map(({ before, after }, index) => (
          <li key={index}>
            {before && <del>{before.text}</del>}
            {after && <ins>{after.status === "supported" ? after.text : words.unconfirmed(after.text)}</ins>}
          </li>
        ))}
      </ul>
    </details>
  );
}
