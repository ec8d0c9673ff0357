// Putting right the wrong figures of a checked text. The run stays as it is: the browser keeps what was applied.
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import type { ClaimFigure, Result } from "../../src/core/result.ts";
import { type Correction, corrected, correctedAfterEdits } from "../../src/report/content/corrections.ts";
import { editOf } from "../compose/draft.ts";
import { useLabels } from "../labels/context.ts";
import { go, LINKS } from "../route.ts";
import { useStored } from "../stored.ts";
import type { Thread } from "./thread.tsx";

function useApplied(runId: string): [string[], (ids: string[]) => void] {
  const [applied = [], store] = useStored<string[]>(`applied.${runId}`);
  return [applied, (ids) => store(ids.length > 0 ? ids : undefined)];
}

export function ApplyButton({ runId, id, figure }: { runId: string; id: string; figure: ClaimFigure }): VNode {
  const { corrections: words } = useLabels();
  const [applied, setApplied] = useApplied(runId);
  const isApplied = applied.includes(id);
  return (
    <button
      type="button"
      class="apply"
      aria-pressed={isApplied}
      aria-label={words.apply(figure.text, figure.expected ?? "")}
      title={isApplied ? words.undo : words.apply(figure.text, figure.expected ?? "")}
      onClick={() => setApplied(isApplied ? applied.filter((other) => other !== id) : [...applied, id])}
    >
      {figure.expected}
    </button>
  );
}

export function CorrectionBar(props: { result: Result; corrections: Correction[]; thread: Thread }): VNode {
  const { result, corrections, thread } = props;
  const { corrections: words } = useLabels();
  const [applied, setApplied] = useApplied(result.id);
  const [copy, setCopy] = useState<{ text: string; byHand: boolean }>();
  const box = useRef<HTMLTextAreaElement>(null);
  const chosen = corrections.filter(({ id }) => applied.includes(id));
  const isAll = chosen.length === corrections.length;
  const text = corrected(result.text, chosen);

  /** A browser offers its clipboard only to localhost and HTTPS. Elsewhere the text is shown, ready to be copied. */
  async function copyText(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopy({ text, byHand: false });
    } catch {
      setCopy({ text, byHand: true });
      requestAnimationFrame(() => box.current?.select());
    }
  }

  function checkAgain(): void {
    const place = editOf(thread);
    place.change({ input: correctedAfterEdits(place.current.input, result, chosen) });
    go(LINKS.edit(result.id));
  }

  return (
    <div class="corrections">
      <p role="status">
        {copy?.text === text && !copy.byHand ? words.copied : words.count(chosen.length, corrections.length)}
      </p>
      <div class="row">
        <button type="button" class="button" onClick={() => setApplied(isAll ? [] : corrections.map(({ id }) => id))}>
          {isAll ? words.undoAll : words.applyAll}
        </button>
        {chosen.length > 0 && (
          <>
            <button type="button" class="button" onClick={checkAgain}>
              {words.checkAgain}
            </button>
            <button type="button" class="button primary" onClick={copyText}>
              {words.copy}
            </button>
          </>
        )}
      </div>
      {copy?.byHand && <textarea ref={box} readOnly aria-label={words.copy} value={text} />}
    </div>
  );
}
