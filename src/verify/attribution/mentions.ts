// Where a sentence names a table's rows, periods and columns.
import type { TableView } from "../../evidence/tables.ts";
import { isTotalLabel } from "../../tables/totals.ts";
import { BEFORE_A_YARDSTICK } from "../../text/english/amounts.ts";
import { ENGLISH_STOP_WORDS } from "../../text/english/stop-words.ts";
import { AFTER_A_YARDSTICK } from "../../text/japanese/amounts.ts";
import { anyOf } from "../../text/pattern.ts";
import { covers, overlaps, type Span } from "../../text/spans.ts";
import { foldWidth } from "../../text/width.ts";
import type { Figure, Quantity } from "../values/figure.ts";
import { isCurrency, measures, RANK } from "../values/units.ts";
import { periodMentions } from "./period-mentions.ts";
import { amountsOf, clauseAt, clausesOf, type ParsedSentence } from "./sentence.ts";
import { indexOf, type Label, nameTerms, type Spelling, type TableIndex } from "./table-index.ts";
import {
  keysOf,
  type Term,
  type Token,
  telling,
  termsOfName,
  termsOfSentence,
  tokensOf,
  topicTerms,
} from "./tokens.ts";
import type { Mention, TableReading } from "./types.ts";

const MOST_TOKENS_IN_A_LABEL = 24;
const YARDSTICK_BEFORE = new RegExp(`\\b${anyOf(BEFORE_A_YARDSTICK)}(?: (?:in|for|the|that|those|of)){0,3} $`, "i");
const YARDSTICK_AFTER = new RegExp(`^${anyOf(AFTER_A_YARDSTICK)}`);
/** After 10年, these make it a length of time and not the name of a column. */
const LENGTH_OF_TIME = /^(?:連続|間|後|前|ぶり|以[上内]|s\b)/;

/** A number alone names a row only where it is said to: "class 1", "No. 1", 1等, 1位 under 順位. */
function isNamingNumber(sentence: ParsedSentence, at: number, index: TableIndex, label: Label): boolean {
  const { text, tokens, figures } = sentence;
  const token = tokens[at] as Token;
  if (/\D/.test(label.text) && text.startsWith(foldWidth(label.text), token.start)) return true;
  const name = nameTerms(index, label.column);
  const beside = [tokens[at - 1], tokens[at + 1]].filter((other) => other && other.script !== "hiragana");
  if (beside.some((other) => name.has(other?.key ?? ""))) return true;
  const figure = figures.find((one) => covers(one, token));
  // It may go on with a list: "classes 1, 2 and 3".
  const previous = tokens[at - 1]?.key === "and" ? at - 2 : at - 1;
  const isListed =
    tokens[previous]?.script === "number" &&
    /^(?:,|,? and|[、・と]) ?$/.test(text.slice(tokens[previous].end, token.start));
  if (isListed && figure?.end === token.end) return isNamingNumber(sentence, previous, index, label);
  return figure?.kind === "quantity" && (figure.noun === RANK ? name.has("rank") : figure.identifier === true);
}

function fits(sentence: ParsedSentence, tokens: readonly Token[], index: TableIndex, { label }: Spelling): boolean {
  const [first, last] = [tokens[0] as Token, tokens.at(-1) as Token];
  const span = { start: first.start, end: last.end };
  const written = sentence.text.slice(span.start, span.end);
  if (/[,、;]\D/.test(written) && !/[,、;，]/.test(label.text)) return false;
  const cutsFigure = sentence.figures.some(
    (figure) =>
      overlaps(figure, span) &&
      !covers(span, figure) &&
      (figure.kind === "period" || figure.scale > 0 || measures(figure, "percent") || isCurrency(figure.unit)),
  );
  const isInsideDate = sentence.figures.some(
    (figure) => figure.kind === "period" && covers(figure, span) && !covers(span, figure),
  );
  if (isInsideDate || (cutsFigure && !sentence.text.startsWith(foldWidth(label.text), span.start))) return false;
  if (tokens.length > 1) return true;
  if (first.script === "number") return isNamingNumber(sentence, sentence.tokens.indexOf(first), index, label);
  // A code such as ARE or A is no word of the sentence.
  const isCode = /^[A-Z]{1,4}$/.test(label.text) || ENGLISH_STOP_WORDS.has(written.toLowerCase());
  return !isCode || written === foldWidth(label.text);
}

/** Of labels that are spelled alike, as "A" and "A+", those that the sentence has to the letter, then the whole ones. */
function closest(spellings: readonly Spelling[], text: string, start: number): Label[] {
  const rank = ({ label, isShortened }: Spelling): number =>
    text.startsWith(foldWidth(label.text), start) ? label.text.length : isShortened ? -1 : 0;
  const best = spellings.reduce((most, spelling) => Math.max(most, rank(spelling)), -1);
  return spellings.filter((spelling) => rank(spelling) === best).map(({ label }) => label);
}

function labelAt(sentence: ParsedSentence, at: number, index: TableIndex): Mention | undefined {
  const reach = sentence.tokens.slice(at, at + MOST_TOKENS_IN_A_LABEL);
  let key = "";
  const keys = reach.map((token) => (key = key ? `${key} ${token.key}` : token.key));
  for (let length = reach.length; length > 0; length--) {
    const tokens = reach.slice(0, length);
    const spellings = index.spellings.get(keys[length - 1] ?? "")?.filter((one) => fits(sentence, tokens, index, one));
    if (!spellings?.length) continue;
    const [start, end] = [(tokens[0] as Token).start, (tokens.at(-1) as Token).end];
    const labels = closest(spellings, sentence.text, start);
    const columns = [...new Set(labels.map(({ column }) => column))];
    const facet = columns.every((column) => index.periodColumns.includes(column)) ? "period" : `label ${columns}`;
    const [{ text, rows: own }] = labels as [Label];
    const rows = labels.length === 1 ? own : [...new Set(labels.flatMap((label) => label.rows))].sort((a, b) => a - b);
    return { facet, start, end, name: text, rows, isExact: true };
  }
  return undefined;
}

/** The longest label wins, so that "non-smokers" is not "smokers". */
function labelMentions(sentence: ParsedSentence, index: TableIndex): Mention[] {
  const mentions: Mention[] = [];
  for (const [at, { start }] of sentence.tokens.entries()) {
    const mention = start >= (mentions.at(-1)?.end ?? 0) && labelAt(sentence, at, index);
    if (mention) mentions.push(mention);
  }
  return mentions;
}

/** The terms of columns' names in the sentence. Those inside a figure count only where they hold its number. */
function columnTerms({ text, tokens, figures }: ParsedSentence, { measureTerms }: TableIndex): Term[] {
  return termsOfSentence(tokens).filter((term) => {
    if (!measureTerms.has(term.key)) return false;
    const figure = figures.find((one) => overlaps(one, term));
    if (!term.key.includes("#")) return !figure;
    if (figure?.kind !== "quantity") return !figure;
    const isWhole = /^#[\d.]+$/.test(term.key) ? figure.identifier === true : covers(term, figure);
    return isWhole && !LENGTH_OF_TIME.test(text.slice(term.end));
  });
}

/** Terms that stand together, with only plain words between them, are one mention of a column. */
function columnMentions(terms: readonly Term[], { text, tokens }: ParsedSentence, clauses: readonly Span[]): Mention[] {
  const mentions: (Mention & { terms: Term[] })[] = [];
  for (const term of terms.toSorted((a, b) => a.start - b.start)) {
    const last = mentions.at(-1);
    const gap = { start: last?.end ?? 0, end: term.start };
    const between = tokens.filter((token) => covers(gap, token));
    const isListed = /[と・や]|および/.test(text.slice(gap.start, gap.end));
    if (last && !isListed && clauseAt(clauses, last) === clauseAt(clauses, term) && !telling(between, text).length) {
      last.end = Math.max(last.end, term.end);
      last.terms.push(term);
    } else mentions.push({ facet: "column", start: term.start, end: term.end, name: "", terms: [term], isExact: true });
  }
  return mentions;
}

/** A label that is only the end of a longer name, as in "West Virginia" or 東大阪, may be another thing's. */
function isPartOfAName({ start }: Mention, unknown: readonly Token[], text: string): boolean {
  const before = unknown.find(({ end }) => end <= start && start - end <= 1);
  if (!before || before.script === "hiragana" || before.script === "number") return false;
  const gap = text.slice(before.end, start);
  return gap === "" || gap === "-" || (gap === " " && /^\p{Lu}.* \p{Lu}$/u.test(text.slice(before.start, start + 1)));
}

/** The 東 of 東京 is no label, where the table is about 東京. The 男 of 男性 is. */
function isPieceOf(label: Mention, word: Term, text: string): boolean {
  if (!covers(word, label) || word.key.includes("#")) return false;
  const rest = text.slice(word.start, label.start) + text.slice(label.end, word.end);
  return topicTerms(rest).length > 0;
}

const settings = new WeakMap<TableView, { text: string; terms: Set<string> }>();

/** What a table is about, by its own setting and the title and headings above it. */
function settingOf(view: TableView, index: TableIndex): { text: string; terms: Set<string> } {
  const known = settings.get(view);
  if (known) return known;
  const text = foldWidth([view.item.source.title, view.item.heading, index.setting].join("\n"));
  const units = new Set(view.table.columns.map(({ unit }) => unit));
  const setting = { text, terms: keysOf(termsOfName(tokensOf([text, ...units].join("\n")))) };
  settings.set(view, setting);
  return setting;
}

function isNameOf(mentions: readonly Mention[], figure: Figure): boolean {
  return mentions.some(({ terms, ...span }) => (terms ?? [span]).some((part) => overlaps(part, figure)));
}

export function findMentions(sentence: ParsedSentence, views: readonly [TableView, ...TableView[]]): TableReading {
  const { text, tokens } = sentence;
  const index = indexOf(views[0].table);
  const setting = settingOf(views[0], index);
  const allTerms = columnTerms(sentence, index);
  const background = termsOfSentence(tokens).filter(({ key }) => setting.terms.has(key));

  // Beside another row's label, "total" is the name of a column or of what is measured.
  const found = labelMentions(sentence, index);
  const labels = found.filter(
    (mention) =>
      !allTerms.some((term) => covers(term, mention) && !covers(mention, term)) &&
      !background.some((term) => isPieceOf(mention, term, text)) &&
      !(
        isTotalLabel(mention.name) &&
        [...allTerms, ...background].some((term) => overlaps(term, mention)) &&
        found.some((other) => other.facet === mention.facet && !isTotalLabel(other.name))
      ),
  );
  const terms = allTerms.filter((term) => !labels.some((label) => covers(label, term)));
  const dates = sentence.figures.filter((figure) => figure.kind === "period").filter((one) => !isNameOf(labels, one));
  const periods = periodMentions(text, dates, index, setting.text);

  const named: Span[] = [...labels, ...terms];
  const amounts = amountsOf(sentence).filter(
    (figure: Quantity) => figure.firmness !== "faint" && !named.some((span) => overlaps(span, figure)),
  );
  const clauses = clausesOf(text, amounts, [...labels, ...dates]);
  const accounted = [...named, ...background, ...sentence.figures.filter(({ firmness }) => firmness !== "faint")];
  const unknown = telling(
    tokens.filter((token) => !accounted.some((span) => covers(span, token))),
    text,
  );

  const mentions = [...labels, ...periods, ...columnMentions(terms, sentence, clauses)].map((mention) => ({
    ...mention,
    isExact: mention.isExact && !(mention.facet.startsWith("label") && isPartOfAName(mention, unknown, text)),
    isYardstick: YARDSTICK_BEFORE.test(text.slice(0, mention.start)) || YARDSTICK_AFTER.test(text.slice(mention.end)),
  }));
  mentions.sort((a, b) => a.start - b.start);
  return { sentence, views, index, setting: setting.text, mentions, background, amounts, clauses, unknown };
}
