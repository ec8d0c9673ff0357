import { useEffect, useMemo, useState } from "preact/hooks";

const PREFIX = "uratori.";
const CHANGED = "uratori-stored";
/** What the browser would not keep, because its storage is full or switched off. It lasts as long as the tab. */
const unsaved = new Map<string, string | null>();

function textOf(key: string): string | null {
  try {
    if (unsaved.has(key)) return unsaved.get(key) ?? null;
    return sessionStorage.getItem(PREFIX + key) ?? localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(textOf(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Keeps a value beyond the tab's life. Undefined forgets it. With `own`, no other tab can change it for this one. */
export function remember(key: string, value: unknown, { own = false } = {}): void {
  const text = value === undefined ? null : JSON.stringify(value);
  try {
    for (const storage of own ? [localStorage, sessionStorage] : [localStorage]) {
      if (text === null) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, text);
    }
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
  dispatchEvent(new Event(CHANGED));
}

/** A remembered value, kept current when this tab or another changes it. */
export function useStored<T>(key: string): [T | undefined, (value: T | undefined) => void] {
  const [, setSeen] = useState<string | null>(null);
  useEffect(() => {
    const look = (): void => setSeen(`${textOf(key)}`);
    for (const type of [CHANGED, "storage"]) addEventListener(type, look);
    look();
    return () => {
      for (const type of [CHANGED, "storage"]) removeEventListener(type, look);
    };
  }, [key]);
  const text = textOf(key);
  return [useMemo(() => recall<T>(key), [key, text]), (value) => remember(key, value)];
}
