import { UratoriError } from "../src/core/errors.ts";
import type { RunEvent } from "../src/core/event.ts";
import { offline } from "./labels/messages.ts";
import { recall } from "./stored.ts";

/** Fired on the window when the server refuses the token, whichever request found that out. */
export const REFUSED = "uratori-refused";

function unreachable(): UratoriError {
  return offline.error(UratoriError, {});
}

async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const token = recall<string>("token") ?? "";
  // Anything else could not be put in a header, and is no token of ours.
  const headers = { ...init.headers, authorization: `Bearer ${/^[!-~]*$/.test(token) ? token : ""}` };
  const response = await fetch(`api/${path}`, { ...init, headers }).catch(() => undefined);
  if (response?.ok) return response;
  if (response?.status === 401 && token === recall("token")) dispatchEvent(new Event(REFUSED));
  // A reply in another form comes from a proxy that could not reach the server either.
  const { error } = (await response?.json().catch(() => undefined)) ?? {};
  throw error?.code ? new UratoriError(error.code, error.message, error.hint, { values: error.values }) : unreachable();
}

export async function get<T>(path: string, signal?: AbortSignal): Promise<T> {
  return (await request(path, { signal })).json();
}

export async function post<T>(path: string, body: object = {}, signal?: AbortSignal): Promise<T> {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  return (await request(path, { method: "POST", signal, ...(body instanceof FormData ? { body } : json) })).json();
}

export function filePath(id: string, name: string): string {
  return `runs/${id}/files/${name.split("/").map(encodeURIComponent).join("/")}`;
}

export async function getBlob(path: string, signal?: AbortSignal): Promise<Blob> {
  return (await request(path, { signal })).blob();
}

/** A run's events after `seq`, in batches as they arrive. EventSource is no use here: it cannot send the token. */
export async function* eventsOf(id: string, seq: number, signal: AbortSignal): AsyncGenerator<RunEvent[]> {
  const { body } = await request(`runs/${id}/events`, { signal, headers: { "last-event-id": String(seq) } });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  while (reader) {
    const { done, value } = await reader.read().catch(() => Promise.reject(unreachable()));
    if (done) return;
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice("data:".length)));
  }
}
