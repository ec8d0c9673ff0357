import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import { useShared } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";
import { Problem, RemoveButton } from "../parts.tsx";
import type { Attachment, DraftPlace } from "./draft.ts";
import { FileCard } from "./file-card.tsx";
import { addDropped, addFiles, dismiss, readingKeyOf, readings, remarks, startReading, transfers } from "./uploads.ts";

interface Props {
  place: DraftPlace;
  files: Attachment[];
  setup: ServerSetup;
  computes: boolean;
}

/**
 * Takes files that are dropped anywhere on the page: a near miss must not open the file instead.
 * A box listens on the document, and so comes before what listens on the window.
 */
export function useDrops(on: GlobalEventHandlers, onDrop: (dropped: DataTransfer) => void): boolean {
  const [isDragging, setDragging] = useState(false);
  useEffect(() => {
    const control = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") onDrop(event.dataTransfer);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) on.addEventListener(type, onDrag, control);
    return () => control.abort();
  }, []);
  return isDragging;
}

export function Attachments({ place, files, setup, computes }: Props): VNode {
  const labels = useLabels();
  const picker = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  const underway = useShared(transfers).filter(({ draft }) => draft === place.key);
  const known = useShared(readings);
  const remark = useShared(remarks)[place.key];
  const [carried, own] = [files.filter((file) => file.carried), files.filter((file) => !file.carried)];
  const isDragging = useDrops(document, (dropped) => {
    button.current?.scrollIntoView({ block: "nearest" });
    addDropped(place, dropped, setup);
  });
  useEffect(() => own.forEach(startReading));

  function onPick({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    addFiles(place, [...(currentTarget.files ?? [])], setup);
    currentTarget.value = "";
  }

  const removing = (remove: () => void) => (): void => {
    remove();
    button.current?.focus();
  };

  return (
    <div class="attachments" data-dragging={isDragging || undefined}>
      {carried.length > 0 && <p class="small">{labels.carried(carried.map(({ name }) => name))}</p>}
      <ul aria-label={labels.attached} aria-live="polite">
        {own.map((file) => (
          <FileCard
            key={file.id}
            file={file}
            reading={known[readingKeyOf(file)]}
            computes={computes}
            onRead={(read) => place.putFile({ ...file, read })}
            onRemove={removing(() => place.removeFile(file.id))}
          />
        ))}
        {underway.map((transfer) => (
          <li key={transfer.control} class="file">
            <strong>{transfer.name}</strong>
            <RemoveButton name={transfer.name} onClick={removing(() => dismiss(transfer))} />
            {transfer.error ? <Problem error={transfer.error} /> : <p class="small pending">{labels.uploading}</p>}
          </li>
        ))}
      </ul>
      <Problem error={remark} />
      <div class="row">
        <button type="button" class="button" ref={button} onClick={() => picker.current?.click()}>
          <span aria-hidden="true">＋</span> {labels.addFiles}
        </button>
        <span class="small with-pointer">{labels.dropHint}</span>
      </div>
      <input type="file" multiple hidden ref={picker} onChange={onPick} />
    </div>
  );
}
