import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { UratoriError } from "../../src/core/errors.ts";
import type { Upload } from "../../src/store/uploads.ts";
import { post } from "../api.ts";
import { useLabels } from "../labels/context.ts";
import { Problem, RemoveButton } from "../parts.tsx";
import { changeDraft, currentDraft } from "./draft.ts";

interface Uploads {
  pending: File[];
  failures: { name: string; error: unknown }[];
  /** Whether files are being dragged over the window. */
  dragging: boolean;
  add(files: File[]): void;
}

const others = (id: string): Upload[] => currentDraft().files.filter((file) => file.id !== id);

async function upload(file: File, maxBytes: number): Promise<void> {
  if (file.size > maxBytes) throw new UratoriError("too_large", "The file is too large.", "");
  const form = new FormData();
  form.set("file", file);
  const stored = await post<Upload>("uploads", form);
  changeDraft({ files: [...others(stored.id), stored] });
}

/** Uploads files as they are chosen, or dropped anywhere in the window: a near miss must not open the file instead. */
export function useUploads(maxBytes: number): Uploads {
  const [pending, setPending] = useState<File[]>([]);
  const [failures, setFailures] = useState<Uploads["failures"]>([]);
  const [dragging, setDragging] = useState(false);

  async function add(files: File[]): Promise<void> {
    setFailures([]);
    setPending((earlier) => [...earlier, ...files]);
    for (const file of files) {
      await upload(file, maxBytes).catch((error) => setFailures((earlier) => [...earlier, { name: file.name, error }]));
      setPending((earlier) => earlier.filter((other) => other !== file));
    }
  }

  useEffect(() => {
    const control = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") add([...event.dataTransfer.files]);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, control);
    return () => control.abort();
  }, []);

  return { pending, failures, dragging, add };
}

function sizeOf(bytes: number): string {
  return bytes < 1024 * 1024 ? `${Math.ceil(bytes / 1024)} KB` : `${(bytes / 1024 / 1024).toFixed(1)} MB`;
}

export function Attachments({ files, uploads }: { files: Upload[]; uploads: Uploads }): VNode {
  const labels = useLabels();
  const picker = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);

  function onPick({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    uploads.add([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  }

  function remove(id: string): void {
    changeDraft({ files: others(id) });
    button.current?.focus();
  }

  return (
    <div class="attachments">
      <ul aria-label={labels.attached} aria-live="polite">
        {files.map(({ id, name, size }) => (
          <li key={id}>
            {name} <span class="small">{sizeOf(size)}</span>
            <RemoveButton name={name} onClick={() => remove(id)} />
          </li>
        ))}
        {uploads.pending.map((file) => (
          <li key={file} class="pending">
            {file.name} <span class="small">{labels.uploading}</span>
          </li>
        ))}
      </ul>
      {uploads.failures.map(({ name, error }) => (
        <Problem key={name} about={name} error={error} />
      ))}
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
