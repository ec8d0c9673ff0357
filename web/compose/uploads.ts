// Uploads and previews belong to the tab and not to a screen, so they go on while the user looks elsewhere.
import { UratoriError } from "../../src/core/errors.ts";
import type { Preview } from "../../src/core/preview.ts";
import { unsupportedFiles } from "../../src/search/messages.ts";
import { badToken, megabytesOf, tooLarge, unsupportedFile } from "../../src/server/messages.ts";
import type { ServerSetup } from "../../src/server/routes/schemas.ts";
import type { Upload } from "../../src/store/uploads.ts";
import { post } from "../api.ts";
import { codeOf, isPassing, pause, RETRY_MS, Shared } from "../hooks.ts";
import { emptyFolder, tooManyFiles } from "../labels/messages.ts";
import type { Attachment, DraftPlace } from "./draft.ts";

/** A file on its way to the server, or one that did not get there. */
export interface Transfer {
  draft: string;
  name: string;
  control: AbortController;
  error?: unknown;
}

/** With neither, the file is still being read. */
export type Reading = { preview?: Preview; error?: unknown };

const TYPES_NAMED = 8;

export const transfers = new Shared<Transfer[]>([]);
/** By draft: what became of the files that were last added, where that needs saying. */
export const remarks = new Shared<Record<string, UratoriError | undefined>>({});
export const readings = new Shared<Record<string, Reading>>({});

export function dismiss({ control }: Transfer): void {
  control.abort();
  transfers.change((all) => all.filter((other) => other.control !== control));
}

/** Asks again for as long as the server is away, or is back with a token that the user has yet to give. */
async function patiently<T>(ask: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (signal?.aborted || !(isPassing(error) || codeOf(error) === badToken.code)) throw error;
      await pause(RETRY_MS);
    }
  }
}

function send(file: File, name: string, signal: AbortSignal): Promise<Upload> {
  const form = new FormData();
  form.set("file", file, name);
  return patiently(() => post<Upload>("uploads", form, signal), signal);
}

/** Citations, tables and settled readings go by a file's name, so another file of that name gets a number. */
async function upload(
  file: File,
  place: DraftPlace,
  { maxUploadBytes }: ServerSetup,
  signal: AbortSignal,
): Promise<Upload> {
  if (file.size > maxUploadBytes) {
    throw tooLarge.error(UratoriError, { file: file.name, megabytes: megabytesOf(maxUploadBytes), isUpload: true });
  }
  for (let number = 1; ; number++) {
    const name = number === 1 ? file.name : file.name.replace(/\.[^.]*$|$/, ` (${number})$&`);
    const sent = await send(file, name, signal);
    if (!place.current.files.some((other) => other.name === sent.name && other.id !== sent.id)) return sent;
  }
}

/** A folder has files of every type, so those that cannot be read are only counted. */
export async function addFiles(
  place: DraftPlace,
  files: File[],
  setup: ServerSetup,
  fromFolder = false,
): Promise<void> {
  const remark = (error?: UratoriError): void => remarks.change((all) => ({ ...all, [place.key]: error }));
  const most = setup.maxUploads;
  if (place.current.files.length + files.length > most) return remark(tooManyFiles.error(UratoriError, { most }));
  remark(fromFolder && files.length === 0 ? emptyFolder.error(UratoriError, {}) : undefined);

  const queue = files.map((file) => ({ file, draft: place.key, name: file.name, control: new AbortController() }));
  transfers.change((all) => [...all, ...queue]);
  const unsupported: string[] = [];
  for (const transfer of queue) {
    try {
      const { id, name } = await upload(transfer.file, place, setup, transfer.control.signal);
      // Its earlier copy may have been lost from the server.
      readings.change(({ [readingKeyOf({ id, name })]: _, ...others }) => others);
      place.putFile({ id, name });
      dismiss(transfer);
    } catch (error) {
      if (fromFolder && codeOf(error) === unsupportedFile.code) {
        unsupported.push(transfer.name);
        dismiss(transfer);
      } else transfers.change((all) => all.map((one) => (one === transfer ? { ...transfer, error } : one)));
    }
  }
  const types = unsupported.slice(0, TYPES_NAMED).join(", ");
  if (types) remark(unsupportedFiles.error(UratoriError, { count: unsupported.length, types }));
}

async function filesUnder(entry: FileSystemEntry): Promise<FileSystemFileEntry[]> {
  if (entry.isFile) return [entry as FileSystemFileEntry];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: FileSystemFileEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return files;
    // Hidden files, and those that Office keeps beside an open document, are not what the user means.
    for (const child of batch) if (!/^[.~]/.test(child.name)) files.push(...(await filesUnder(child)));
  }
}

/** Files that share a name are told apart by their folders: 2024/sales.csv becomes "2024 sales.csv". */
async function fileOf(entry: FileSystemFileEntry, all: FileSystemFileEntry[]): Promise<File> {
  const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
  const hasNamesake = all.some((other) => other !== entry && other.name === entry.name);
  return hasNamesake ? new File([file], entry.fullPath.split("/").slice(-2).join(" ").trim()) : file;
}

export async function addDropped(place: DraftPlace, { items, files }: DataTransfer, setup: ServerSetup): Promise<void> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return addFiles(place, [...files], setup);
  const found = (await Promise.all(entries.map(filesUnder))).flat();
  return addFiles(place, await Promise.all(found.map((entry) => fileOf(entry, found))), setup, true);
}

export const readingKeyOf = ({ id, read = {} }: Attachment): string => JSON.stringify([id, read]);

/** Asks the server how a file is read, once for each choice of its reading. */
export async function startReading(file: Attachment): Promise<void> {
  const key = readingKeyOf(file);
  const note = (reading: Reading): void => readings.change((all) => ({ ...all, [key]: reading }));
  if (readings.value[key]) return;
  note({});
  try {
    note({ preview: await patiently(() => post<Preview>("previews", { upload: file.id, read: file.read })) });
  } catch (error) {
    note({ error });
  }
}
