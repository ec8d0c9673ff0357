import { useEffect, useRef, useState } from "preact/hooks";
import { UratoriError } from "../src/core/errors.ts";

export const RETRY_MS = 1500;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof UratoriError ? error.code : undefined;
}

/** Whether asking again in a moment may succeed. */
export function isPassing(error: unknown): boolean {
  return codeOf(error) === "offline" || codeOf(error) === "storage";
}

/** Loads a value whenever `inputs` change, and keeps trying while the server is away. The last value stays meanwhile. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): { value?: T; error?: unknown } {
  const [state, setState] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    const control = new AbortController();
    const { signal } = control;
    const attempt = async (): Promise<void> => {
      try {
        const value = await load(signal);
        if (!signal.aborted) setState({ value });
      } catch (error) {
        if (signal.aborted) return;
        setState(({ value }) => ({ value, error }));
        if (isPassing(error)) setTimeout(attempt, RETRY_MS);
      }
    };
    attempt();
    return () => control.abort();
  }, inputs);
  return state;
}

interface Action {
  busy: boolean;
  error: unknown;
  /** Does nothing while earlier work is underway, so a double click starts one run. */
  perform(work: () => Promise<unknown>): Promise<void>;
}

export function useAction(): Action {
  const underway = useRef(false);
  const [state, setState] = useState<Omit<Action, "perform">>({ busy: false, error: undefined });
  async function perform(work: () => Promise<unknown>): Promise<void> {
    if (underway.current) return;
    underway.current = true;
    setState({ busy: true, error: undefined });
    const error = await work().then(
      () => undefined,
      (cause: unknown) => cause,
    );
    underway.current = false;
    setState({ busy: false, error });
  }
  return { ...state, perform };
}

/** The time, renewed every `ms` while `active`. */
export function useNow(ms: number, active = true): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = active ? setInterval(() => setNow(Date.now()), ms) : undefined;
    return () => clearInterval(timer);
  }, [ms, active]);
  return now;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title.slice(0, 80)} · Uratori`;
  }, [title]);
}

/** A value that outlives the screens that show it. */
export class Shared<T> extends EventTarget {
  value: T;

  constructor(value: T) {
    super();
    this.value = value;
  }

  change(next: (value: T) => T): void {
    this.value = next(this.value);
    this.dispatchEvent(new Event("change"));
  }
}

export function useShared<T>(shared: Shared<T>): T {
  const [, setSeen] = useState(shared.value);
  useEffect(() => {
    const look = (): void => setSeen(shared.value);
    shared.addEventListener("change", look);
    look();
    return () => shared.removeEventListener("change", look);
  }, [shared]);
  return shared.value;
}
