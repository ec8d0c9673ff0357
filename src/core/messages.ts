import type { UratoriError } from "./errors.ts";
import { inLanguage } from "./language.ts";
import type { Notice, Values } from "./result.ts";

type Translations<V> = { en: (values: V) => string; ja: (values: V) => string };

interface Wording<V> extends Translations<V> {
  /** What to do about it with flags, commands or variables. The page leaves this out and gives advice of its own. */
  advice?: Translations<V>;
}

/**
 * Something that the product can say, as a code and values, so that each face puts it into its own words.
 * A value names a file from the user's own folder down, never by its whole path: messages are passed on.
 */
export interface Message<V extends Values> {
  readonly code: string;
  /** As a warning, a gap or a claim's problem. */
  notice(lang: string, values: V): Notice;
  /** As an error, in English, with its advice as the hint. */
  error<E extends UratoriError>(kind: ErrorClass<E>, values: V, cause?: unknown): E;
}

type ErrorClass<E> = new (code: string, message: string, hint: string, options: ErrorOptions & { values: Values }) => E;

const wordings = new Map<string, Wording<never>>();

/** A cause among the values is a notice itself, and is put into the same language. */
function withCausesIn(lang: string, values: Values): Values {
  const worded = (value: unknown): unknown => (typeof value === "object" ? reword(value as Notice, lang) : value);
  const entries = Object.entries(values).map(([name, value]) => [
    name,
    Array.isArray(value) ? value.map(worded) : worded(value),
  ]);
  return Object.fromEntries(entries);
}

function say(translations: Translations<never> | undefined, lang: string, values: Values): string {
  return translations ? inLanguage(lang, translations)(withCausesIn(lang, values) as never) : "";
}

/** Defines a message. Each folder keeps its own in a `messages.ts` that a browser can load. */
export function message<V extends Values = Record<never, never>>(code: string, wording: Wording<V>): Message<V> {
  if (wordings.has(code)) throw new Error(`Two messages have the code ${code}`);
  wordings.set(code, wording);
  return {
    code,
    notice: (lang, values) => reword({ code, message: "", values }, lang, { advice: true }),
    error: (kind, values, cause) =>
      new kind(code, say(wording, "en", values), say(wording.advice, "en", values), { cause, values }),
  };
}

/** What a terminal's user can do about a notice; empty if its message has no advice. */
export function adviceOf({ code, values }: Notice, lang: string): string {
  return values ? say(wordings.get(code)?.advice, lang, values) : "";
}

/** A notice or an error in the given language. One that has no values, as in format 1, keeps its words. */
export function reword(notice: Notice, lang: string, { advice = false } = {}): Notice {
  const { code, values } = notice;
  const wording = wordings.get(code);
  if (!wording || !values) return { code, message: notice.message, ...(values && { values }) };
  const parts = [say(wording, lang, values), advice ? adviceOf(notice, lang) : ""].filter(Boolean);
  return { code, message: parts.join(inLanguage(lang, { en: " ", ja: "" })), values };
}
