// Which of several mentions a figure goes with: "500 in Tokyo and 300 in Osaka", "Tokyo and Osaka had 500 and 300".
import { covers, type Span } from "../../text/spans.ts";
import type { Quantity } from "../values/figure.ts";
import { clauseAt } from "./sentence.ts";
import type { Mention, TableReading } from "./types.ts";

/** How the mentions of one facet stand to a figure. */
export interface MentionAssignment {
  /** Those that it goes with. More than one leaves it undecided, unless they are parts of one column's name. */
  meant: Mention[];
  /** Those that it may go with if the sentence is read another way, the likeliest first. */
  others: Mention[];
  /** They stand in the figure's own clause, or in the same place of a list. */
  isOwn: boolean;
}

const LIST_GAP = /^\)?(?: \p{Ll}+)?(?:[,、・/と]|,? and |,? or |および)\s?(?:about |約)?$/u;
const FROM_TO_GAP = /^(?: \p{Ll}+)?(?: to |から| ?→ ?)(?:about |約)?$/u;
const JUST_BEFORE = /^(?: ?\(|'s |の|: ?| )?(?:about |約)?$/;
const JUST_AFTER = /^ (?:(?:in|for|at|of|on|among) (?:the )?)?$|^ ?\($/;

/** The items next to one that are joined to it by nothing but `gap`. */
function listAround<Item extends Span>(items: readonly Item[], at: number, text: string, gap: RegExp): Item[] {
  const joins = (left: number): boolean =>
    left >= 0 && left + 1 < items.length && gap.test(text.slice(items[left]?.end, items[left + 1]?.start));
  let [first, last] = [at, at];
  while (joins(first - 1)) first--;
  while (joins(last)) last++;
  return items.slice(first, last + 1);
}

/** A list of figures goes in order with as many mentions before it, or with a list of them after it. */
function inParallel(
  mentions: readonly Mention[],
  figure: Span,
  { amounts, sentence }: TableReading,
): MentionAssignment | undefined {
  const { text } = sentence;
  const at = amounts.indexOf(figure as Quantity);
  const isTime = mentions[0]?.facet === "period";
  const lists = [LIST_GAP, ...(isTime ? [FROM_TO_GAP] : [])].map((gap) => listAround(amounts, at, text, gap));
  const figures = at < 0 ? undefined : lists.find(({ length }) => length > 1);
  if (!figures || figures.some(({ range }) => range)) return undefined;

  const before = mentions.filter(({ end }) => end <= (figures[0]?.start ?? 0));
  const after = mentions.filter(({ start }) => start >= (figures.at(-1)?.end ?? 0));
  const listed = [listAround(before, before.length - 1, text, LIST_GAP), listAround(after, 0, text, LIST_GAP)];
  const list = listed.find(({ length }) => length === figures.length);
  // In 10年(0.8bp、11.7bp) the label heads the whole list.
  const headsList = before.slice(-1).some((last) => touches(last, figures[0] as Quantity, text));
  const mention = (list ?? (before.length === figures.length && !headsList ? before : []))[
    figures.indexOf(figure as Quantity)
  ];
  return mention && { meant: [mention], others: list ? [] : before.filter((one) => one !== mention), isOwn: !!list };
}

function touches(mention: Mention, figure: Span, text: string): boolean {
  return mention.end <= figure.start
    ? JUST_BEFORE.test(text.slice(mention.end, figure.start))
    : JUST_AFTER.test(text.slice(figure.end, mention.start));
}

/** The mentions before a figure, the nearest first, and then those after it. */
function byNearness(mentions: readonly Mention[], { start }: Span): Mention[] {
  return [...mentions.filter((one) => one.start < start).reverse(), ...mentions.filter((one) => one.start >= start)];
}

/** `figure` is one of the amounts, or a word such as "highest" that stands in the place of one. */
export function assign(mentions: readonly Mention[], figure: Span, reading: TableReading): MentionAssignment {
  const parallel = inParallel(mentions, figure, reading);
  if (parallel) return parallel;

  const { clauses, amounts, sentence } = reading;
  const isWith = (mention: Mention, amount: Span): boolean =>
    covers(clauseAt(clauses, amount), { start: mention.start, end: mention.start + 1 }) &&
    (!mention.isYardstick || touches(mention, amount, sentence.text));
  const own = mentions.filter((mention) => isWith(mention, figure));
  const rest = byNearness(
    mentions.filter((mention) => !own.includes(mention)),
    figure,
  );
  if (own.length > 0) {
    const touching = own.filter((mention) => touches(mention, figure, sentence.text));
    const meant = touching.length === 1 && own[0]?.facet !== "column" ? touching : own;
    // A mention that no figure has for its own may be the subject of this one.
    const free = rest.filter((mention) => !amounts.some((amount) => isWith(mention, amount)));
    return { meant, others: [...own.filter((mention) => !meant.includes(mention)), ...free], isOwn: true };
  }
  const nearest = rest.find(({ isYardstick }) => !isYardstick);
  const meant = rest.filter(
    (one) => nearest && !one.isYardstick && clauseAt(clauses, one) === clauseAt(clauses, nearest),
  );
  return { meant, others: rest.filter((mention) => !meant.includes(mention)), isOwn: false };
}
