import { inLanguage } from "../../core/language.ts";
import { distinctBy } from "../../core/lists.ts";
import { bylineOf, type LabelledEvidence, type SourceRef } from "../../core/passage.ts";
import type { Citation, CitedSource } from "../../core/result.ts";
import { locatorOf } from "../../evidence/locator.ts";
import { escapeMarkdown } from "../../text/markdown.ts";

const EN = {
  heading: "References",
  retracted: "**retracted**",
  section: (name: string): string => `“${name}”`,
  line: (number: string): string => `line ${number}`,
  slide: (number: string): string => `slide ${number}`,
};
const JA: typeof EN = {
  heading: "出典",
  retracted: "**撤回済み**",
  section: (name) => `「${name}」`,
  line: (number) => `${number} 行目`,
  slide: (number) => `スライド ${number}`,
};
type Labels = typeof EN;

export const REFERENCE_HEADINGS = [EN.heading, JA.heading];

function fileName(uri: string): string {
  return decodeURIComponent(uri.slice(uri.lastIndexOf("/") + 1));
}

function joined(...pieces: (string | false | undefined)[]): string {
  return pieces.filter(Boolean).join(", ");
}

function linkedTitle({ title, uri }: SourceRef): string {
  if (!/^https?:/.test(uri)) return escapeMarkdown(title);
  const address = uri.replace(/[\s()<>\\]/g, (mark) => (/[()]/.test(mark) ? `\\${mark}` : encodeURIComponent(mark)));
  return `[${escapeMarkdown(title)}](${address})`;
}

/** A web source is linked. A local one is named, since its path means nothing to the report's readers. */
function inFull(source: SourceRef, labels: Labels, place?: string): string {
  const { uri, title, publishedAt, doi, retracted } = source;
  const file = uri.startsWith("file:") && fileName(uri) !== title ? ` (${escapeMarkdown(fileName(uri))})` : "";
  const authors = escapeMarkdown(bylineOf(source) ?? "");
  const identifier = doi && `doi:${escapeMarkdown(doi)}`;
  return joined(authors, linkedTitle(source) + file, place, publishedAt, identifier, retracted && labels.retracted);
}

/** Enough to find the source in the list. */
function inBrief(source: SourceRef, labels: Labels, place?: string): string {
  const authors = bylineOf(source);
  const name = authors ? escapeMarkdown(`${authors} ${source.publishedAt?.slice(0, 4) ?? ""}`) : linkedTitle(source);
  return joined(name, place, source.retracted && labels.retracted);
}

/** Where a reader finds a passage: its page, slide or cells; or else its section; or else its line. */
function placeOf(
  { source, heading, derivation }: LabelledEvidence,
  locator: string | undefined,
  labels: Labels,
): string {
  // A result's heading is its query's filters, which belong to the method.
  if (derivation) return "";
  const line = /^L(\d+)/.exec(locator ?? "")?.[1];
  const slide = /^slide (\d+)$/.exec(locator ?? "")?.[1];
  if (slide) return labels.slide(slide);
  if (locator && !line) return escapeMarkdown(locator);
  const section = heading?.split(" > ").findLast((name) => name !== source.title);
  if (section) return labels.section(escapeMarkdown(section));
  return line && line !== "1" ? labels.line(line) : "";
}

interface Note {
  source: SourceRef;
  place: string;
}

const keyOf = ({ source, place }: Note): string => `${source.uri}\n${place}`;

/** A longer row of marks gets in the reader's way. */
const MOST_MARKS = 2;

function oneForEachSource(notes: readonly Note[]): Note[] {
  return distinctBy(notes, ({ source }) => source.uri).map(({ source }) => {
    const places = new Set(notes.filter((note) => note.source.uri === source.uri).map(({ place }) => place));
    return { source, place: joined(...[...places].sort((a, b) => a.localeCompare(b, "en", { numeric: true }))) };
  });
}

/** Numbers sources and footnotes in the order that they are first cited. Each place in a source has its own footnote. */
export class References {
  readonly #evidence: Map<string, LabelledEvidence>;
  readonly #labels: Labels;
  readonly #sources = new Map<string, CitedSource>();
  readonly #footnotes = new Map<string, Note & { number: number }>();

  constructor(evidence: readonly LabelledEvidence[], lang: string) {
    this.#evidence = new Map(evidence.map((item) => [item.label, item]));
    this.#labels = inLanguage(lang, { en: EN, ja: JA });
  }

  get heading(): string {
    return this.#labels.heading;
  }

  cite({ label, quote }: { label: string; quote: string }): Citation[] {
    const item = this.#evidence.get(label);
    if (!item) return [];
    const source = this.#sources.get(item.source.uri) ?? { id: `S${this.#sources.size + 1}`, ...item.source };
    this.#sources.set(source.uri, source);
    return [{ id: label, source: source.id, quote, locator: locatorOf(quote, item) }];
  }

  /** The marks for these citations: [^1][^4]. */
  marks(citations: readonly Citation[]): string {
    const numbers = this.#notesFor(citations).map((note) => {
      const numbered = this.#footnotes.get(keyOf(note)) ?? { ...note, number: this.#footnotes.size + 1 };
      this.#footnotes.set(keyOf(note), numbered);
      return numbered.number;
    });
    return [...new Set(numbers)]
      .sort((a, b) => a - b)
      .map((number) => `[^${number}]`)
      .join("");
  }

  /** Whether two claims would get the same footnotes. */
  areSame(...claims: (readonly { label: string; quote: string }[])[]): boolean {
    const [one, other] = claims.map((quotes) => {
      const notes = this.#notesFor(quotes.map(({ label, quote }) => ({ id: label, quote })));
      return [...new Set(notes.map(keyOf))].sort().join("\n");
    });
    return one === other;
  }

  /** Each source once, in full. It is empty where each has one footnote, as the footnotes are then that list. */
  list(): string {
    const sources = new Map([...this.#footnotes.values()].map(({ source }) => [source.uri, source]));
    if (sources.size === this.#footnotes.size) return "";
    return [...sources.values()].map((source) => `- ${inFull(source, this.#labels)}`).join("\n");
  }

  footnotes(): string {
    const isListed = this.list() !== "";
    const briefNames = this.sources().map((source) => inBrief(source, this.#labels));
    const lines = [...this.#footnotes.values()].map(({ source, place, number }) => {
      const isUnique = briefNames.filter((name) => name === inBrief(source, this.#labels)).length === 1;
      return `[^${number}]: ${(isListed && isUnique ? inBrief : inFull)(source, this.#labels, place)}\n`;
    });
    return lines.join("");
  }

  sources(): CitedSource[] {
    return [...this.#sources.values()];
  }

  #notesFor(citations: readonly Pick<Citation, "id" | "quote">[]): Note[] {
    const notes = citations.flatMap(({ id, quote }) => {
      const item = this.#evidence.get(id);
      return item ? { source: item.source, place: placeOf(item, locatorOf(quote, item), this.#labels) } : [];
    });
    return new Set(notes.map(keyOf)).size > MOST_MARKS ? oneForEachSource(notes) : notes;
  }
}
