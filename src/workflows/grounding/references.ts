import { inLanguage } from "../../core/language.ts";
import { bylineOf, type LabelledEvidence } from "../../core/passage.ts";
import type { Citation, CitedSource } from "../../core/result.ts";
import { locatorOf } from "../../evidence/locator.ts";
import { escapeMarkdown } from "../../text/markdown.ts";

function fileName(uri: string): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
}

/** A web source is linked. A local one is named, since its path means nothing to the report's readers. */
function describe({ source, locator }: LabelledEvidence): string {
  const title = escapeMarkdown(source.title);
  const address = source.uri.replace(/[\s()<>\\]/g, (mark) =>
    /[()]/.test(mark) ? `\\${mark}` : encodeURIComponent(mark),
  );
  const file = source.uri.startsWith("file:") ? escapeMarkdown(fileName(source.uri)) : title;
  const name = /^https?:/.test(source.uri) ? `[${title}](${address})` : file === title ? title : `${title} (${file})`;
  const page = locator?.startsWith("p.") ? locator : undefined;
  return [bylineOf(source), name, page, source.publishedAt, source.retracted && "**retracted (撤回済み)**"]
    .filter(Boolean)
    .join(", ");
}

/** Numbers sources and footnotes in the order that they are first cited. Each page of a PDF has its own footnote. */
export class References {
  readonly #evidence: Map<string, LabelledEvidence>;
  readonly #sources = new Map<string, CitedSource>();
  readonly #footnotes = new Map<string, number>();

  constructor(evidence: readonly LabelledEvidence[]) {
    this.#evidence = new Map(evidence.map((item) => [item.label, item]));
  }

  cite({ label, quote }: { label: string; quote: string }): Citation[] {
    const item = this.#evidence.get(label);
    if (!item) return [];
    const source = this.#sources.get(item.source.uri) ?? { id: `S${this.#sources.size + 1}`, ...item.source };
    this.#sources.set(source.uri, source);
    return [{ id: label, source: source.id, quote, locator: locatorOf(quote, item) }];
  }

  footnotes(citations: readonly Citation[]): string {
    const numbers = citations.flatMap(({ id }) => {
      const item = this.#evidence.get(id);
      if (!item) return [];
      const note = describe(item);
      if (!this.#footnotes.has(note)) this.#footnotes.set(note, this.#footnotes.size + 1);
      return this.#footnotes.get(note) ?? [];
    });
    return [...new Set(numbers)]
      .sort((a, b) => a - b)
      .map((number) => `[^${number}]`)
      .join("");
  }

  /** Whether two claims would get the same footnotes. */
  areSame(one: readonly { label: string }[], other: readonly { label: string }[]): boolean {
    const notes = (quotes: readonly { label: string }[]): string => {
      const items = quotes.flatMap(({ label }) => this.#evidence.get(label) ?? []);
      return [...new Set(items.map(describe))].sort().join("\n");
    };
    return notes(one) === notes(other);
  }

  section(lang: string): string {
    if (this.#footnotes.size === 0) return "";
    const lines = [...this.#footnotes].map(([note, number]) => `[^${number}]: ${note}\n`);
    return `\n## ${inLanguage(lang, { en: "References", ja: "出典" })}\n\n${lines.join("")}`;
  }

  sources(): CitedSource[] {
    return [...this.#sources.values()];
  }
}
