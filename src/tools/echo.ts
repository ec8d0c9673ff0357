// What a model put into a call, told apart from what the tool added.
import type { Evidence } from "../core/passage.ts";
import { parseDate } from "../text/dates.ts";
import { scanNumerals, toNumber } from "../text/numerals.ts";
import { foldWidth } from "../text/width.ts";
import { isConstant, tryCalculate } from "../verify/derived/calculations.ts";
import { findAddresses } from "../verify/links.ts";
import { plain, scanFigures } from "../verify/values/scan.ts";
import type { Arguments, OutsideReply } from "./tool.ts";

const LONGEST_KEY = 60;
/** A longer reply is something that was looked up, not the result of a calculation. */
const LONGEST_RESULT = 500;
const MOST_OPERANDS = 4;
/** A number up to this is more likely a page or a limit than a figure. */
const LARGEST_SETTING = 100;
/** Words in the name of an argument that picks or limits what is looked up. */
const SELECTS =
  /^(ids?|code|no|number|zip|limit|offset|page|size|max|top|lat|latitude|lon|lng|longitude|radius|time|timestamp)$/i;
const JOINING_WORD = /^(?:of|the|and|for|in|on|de|la|von|van)$/;

/** Every value among the arguments, at any depth. */
export function valuesOf(value: unknown): string[] {
  if (typeof value === "object" && value !== null) return Object.values(value).flatMap(valuesOf);
  return typeof value === "string" || typeof value === "number" ? [String(value).trim()] : [];
}

/** "Acme bought Globex" could state something. "Bank of Japan" and 東京 only name something. */
function couldState(text: string): boolean {
  const words = text.split(/\s+/);
  const isClause = words.length >= 3 && words.some((word) => /^\p{Ll}/u.test(word) && !JOINING_WORD.test(word));
  return isClause || /[^ぁ-ん][はがを].{3}/.test(text);
}

/** The arguments that say whose figures a reply holds. They go into its title, so none has a figure or an address. */
export function keysOf(args: Arguments): string[] {
  const isKey = (text: string): boolean =>
    text.length <= LONGEST_KEY && /^[\p{L}\p{M} .'&・_-]+$/u.test(text) && !/www\./i.test(text) && !couldState(text);
  return [...new Set(valuesOf(args).filter(isKey))].slice(0, 3);
}

/** The rules know echoed figures and links by the evidence's `echo`. An echoed sentence is taken out instead. */
export function withoutEchoedSentences(text: string, args: Arguments): string {
  return valuesOf(args)
    .filter(couldState)
    .reduce((rest, said) => rest.replaceAll(said, "…").replaceAll(JSON.stringify(said).slice(1, -1), "…"), text);
}

function isDate(text: string): boolean {
  return /^(?:19|20)\d\d(?:[01]\d[0-3]\d)?$/.test(text) || Boolean(parseDate(text));
}

/** The dates that a table was asked for are left out: its rows have dates of their own, in the same years. */
export function echoOf(args: Arguments, isTable: boolean): string | undefined {
  const echoed = valuesOf(args).filter((text) => !(isTable && isDate(text)));
  return echoed.join("\n") || undefined;
}

function numbersIn(text: string): number[] {
  return scanNumerals(foldWidth(text)).map(toNumber);
}

/** The numbers among the arguments that say how much, rather than which, where or when. */
function amountsIn(value: unknown, name = ""): number[] {
  if (Array.isArray(value)) return value.flatMap((item) => amountsIn(item, name));
  if (typeof value === "object" && value !== null)
    return Object.entries(value).flatMap(([key, item]) => amountsIn(item, key));
  const words = name.split(/[\W_]+|(?<=[a-z])(?=[A-Z])/);
  if (typeof value !== "number" || isDate(String(value)) || words.some((word) => SELECTS.test(word))) return [];
  return Math.abs(value) > LARGEST_SETTING ? [Math.abs(value)] : [];
}

/**
 * The figures of a reply that may have been made from one that is not in the `known` text. A user's tool may be a
 * calculator or a converter, which would turn an invented figure into a new one.
 */
export function madeOfInvented({ args, text }: OutsideReply, known: string): number[] {
  const values = valuesOf(args);
  const own = ownNumbers(values.join("\n"), known);
  const isInvented = (amount: number): boolean => own.includes(amount);
  if (text.length <= LONGEST_RESULT && amountsIn(args).some(isInvented)) return numbersIn(text);

  const results = values.flatMap((expression) => {
    const { value = 0, operands = [] } = tryCalculate(expression) ?? {};
    const hasInvented = operands.some((operand) => own.includes(toNumber(operand)) && !isConstant(operand, expression));
    return hasInvented ? [value] : [];
  });
  const numbers = values.map(Number).filter(Number.isFinite).slice(0, MOST_OPERANDS);
  const pairs = numbers.flatMap((a, at) => numbers.slice(at + 1).map((b) => [a, b] as const));
  const combined = pairs
    .filter((pair) => pair.some((number) => own.includes(number) && number > LARGEST_SETTING))
    .flatMap(([a, b]) => [a + b, a - b, a * b, a / b, b / a]);
  return [...results, ...combined].filter(Number.isFinite).map(Math.abs);
}

/** The numbers that the model made up: those in an echo, less those in the user's `input`. */
export function ownNumbers(echo: string, input: string): number[] {
  const given = numbersIn(input);
  return numbersIn(echo).filter((number) => !given.includes(number));
}

/** What can be quoted of a reply without checking: the lines that repeat no figure or address of the model's own. */
export function withoutEchoedLines<Item extends Evidence>(item: Item, input: string): Item {
  if (!item.echo) return item;
  const numbers = ownNumbers(item.echo, input);
  const addresses = findAddresses(item.echo).filter((address) => !input.includes(address));
  const repeats = (line: string): boolean =>
    addresses.some((address) => line.includes(address)) ||
    scanFigures(plain(line)).some((figure) =>
      figure.kind === "quantity"
        ? numbers.includes(figure.value) || numbers.includes(figure.value / 10 ** figure.scale)
        : numbers.includes(figure.year ?? Number.NaN),
    );
  const lines = item.text.split("\n");
  return { ...item, text: lines.filter((line) => !repeats(line)).join("\n") };
}
