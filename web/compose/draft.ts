import type { WorkflowName } from "../../src/core/choices.ts";
import type { ReadOptions } from "../../src/core/request.ts";
import type { RequestOptions, Turn } from "../../src/server/routes/schemas.ts";
import { recall, remember, useStored } from "../stored.ts";

/** A workflow, or a revision by that of the earlier run. */
export type Kind = WorkflowName | "revise";

/** Files are uploaded as they are added, so their ids are enough. */
export interface Attachment {
  id: string;
  name: string;
  /** What the user has settled about its reading. */
  read?: ReadOptions;
  /** Of a file that comes along from the earlier run: how that run used it. */
  carried?: { isDoc: boolean; isData: boolean };
}

/** A request as far as it has been written. */
export interface Draft extends Omit<RequestOptions, "docs" | "data" | "readFor" | "after" | "revise" | "budget"> {
  /** The user's own choice. Without one, the page proposes. */
  chosen?: Kind;
  input: string;
  files: Attachment[];
}

/** Where a draft is kept. Each box of each tab has its own place, so that writing in one loses nothing from another. */
export class DraftPlace {
  readonly key: string;
  readonly #start: Draft;

  constructor(key: string, start: Draft) {
    this.key = key;
    this.#start = start;
  }

  get current(): Draft {
    return { ...this.#start, ...recall<Draft>(this.key) };
  }

  change(changes: Partial<Draft>): void {
    remember(this.key, { ...this.current, ...changes }, { own: true });
  }

  /** Adds a file, or changes it where it stands. */
  putFile(file: Attachment): void {
    const { files } = this.current;
    const at = files.findIndex(({ id }) => id === file.id);
    this.change({ files: at < 0 ? [...files, file] : files.with(at, { ...files[at], ...file }) });
  }

  removeFile(id: string): void {
    this.change({ files: this.current.files.filter((file) => file.id !== id) });
  }

  /** Empties the box once its request is sent. That of new requests keeps the settings that are a habit. */
  clear(): void {
    const { approve, strict, lang } = this.current;
    remember(this.key, this === NEW_REQUEST ? { approve, strict, lang } : undefined, { own: true });
  }
}

export const NEW_REQUEST = new DraftPlace("draft", { input: "", files: [] });

export function useDraft(place: DraftPlace): Draft {
  useStored(place.key);
  return place.current;
}

/** A run's uploads. Those that `earlier` had too are carried, as the server gives them to whatever follows it. */
function filesOf({ options }: Turn, earlier: Turn | undefined): Attachment[] {
  const { docs = [], data = [], readFor } = options;
  return [...new Set([...docs, ...data])].map((id) => {
    const name = id.slice(id.indexOf("/") + 1);
    const [isDoc = false, isData = false] = [earlier?.options.docs?.includes(id), earlier?.options.data?.includes(id)];
    return { id, name, read: readFor?.[name], carried: isDoc || isData ? { isDoc, isData } : undefined };
  });
}

/** The start of a follow-up: the earlier run's files and options. Those that it had no use for come from `before` it. */
export function draftAfter(earlier: Turn, before: Turn[] = []): Draft {
  const { lang, instructions, strict, read } = earlier.options;
  const given = [...before, earlier].map(({ options }) => options);
  const { approve } = given.findLast((options) => options.approve !== undefined) ?? {};
  const { depth } = given.findLast((options) => options.depth) ?? {};
  return { input: "", files: filesOf(earlier, earlier), lang, instructions, strict, approve, depth, read };
}

function draftOf(turn: Turn, earlier: Turn | undefined): Draft {
  const { revise, sql, rounds, engine } = turn.options;
  const chosen = revise ? "revise" : (turn.workflow as WorkflowName);
  return { ...draftAfter(turn), chosen, input: turn.input, files: filesOf(turn, earlier), sql, rounds, engine };
}

/** A run's request, to be edited and sent again. */
export function editOf({ turn, earlier }: { turn: Turn; earlier: Turn | undefined }): DraftPlace {
  return new DraftPlace(`edit.${turn.id}`, draftOf(turn, earlier));
}
