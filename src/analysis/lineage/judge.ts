// Rules on the numbers that were typed into code, whichever engine ran it.
import type { Cell, Column } from "../../core/table.ts";
import { isYear } from "../../text/labels.ts";
import type { TableInfo } from "../engine.ts";
import { ProgramError } from "../limits.ts";
import { isNumeric } from "../results/columns.ts";
import { type Constant, type Flow, isOrdinal, isRound } from "./flow.ts";
import { figuresIn, holdsAddress, numbersIn } from "./labels.ts";
import { isOrdinary } from "./ordinary.ts";

/** A column of a result, with what it is made of. */
export interface OutputColumn<Site> {
  column: Column;
  cells: Cell[];
  flow: Flow<Site>;
}

interface Setting {
  /** Literals that the code compares data with or passes as parameters. A label may repeat them. */
  bounds: readonly number[];
  /** The sources' table and column names, and text that the code compares data with. */
  names: readonly string[];
  /** Names that the code gives to columns, and text that it draws. */
  captions: readonly string[];
  /** The request and the evidence. */
  grounds: readonly string[];
}

const KEY_COLUMN = /year|month|quarter|week|day|hour|period|rank|order|sort|step|^(fy|yr|y|m|q)$|年|月|期|週|順/i;
/** As many as a month has days. */
const LARGEST_KEY = 31;
/** How close to a constant every cell must be for the constant to be the answer in disguise. */
const DISGUISE = { term: 0.01, other: 1e-6 };

/** Throws when a result holds an invented figure. Otherwise gives the constants that have no source. */
export function judge<Site>(outputs: readonly OutputColumn<Site>[], setting: Setting): Constant<Site>[] {
  const isGiven = givenIn(setting.grounds);
  const named = setting.names.flatMap(numbersIn);
  const used = outputs.flatMap(({ flow }) => flow.constants.flatMap(({ value, parts }) => [value, ...parts]));
  const isBound = (value: number): boolean => setting.bounds.some((bound) => Math.abs(bound) === Math.abs(value));
  const isMentionable = (value: number): boolean =>
    named.includes(value) || [...setting.bounds, ...used].some((known) => describes(value, known)) || isGiven(value);

  const checkText = (text: string, place: string): void => {
    const figure = figuresIn(text).find((value) => !isMentionable(value));
    if (figure !== undefined) throw invented(`${place} holds the figure ${figure} in the typed text '${text}'.`);
  };
  for (const caption of setting.captions) {
    if (holdsAddress(caption) && !setting.names.includes(caption)) throw invented(`'${caption}' holds an address.`);
    checkText(caption, "A name or label");
  }

  const hasMeasure = outputs.some(({ column, flow }) => isNumeric(column) && flow.sourced);
  const assumed: Constant<Site>[] = [];
  for (const { column, cells, flow } of outputs) {
    if (column.type !== "text" && !isNumeric(column)) continue;
    const place = `The column "${column.name}"`;
    for (const text of flow.texts) checkText(text, place);

    const values = flow.typed.map(({ value }) => value);
    const isKey = KEY_COLUMN.test(column.name) || column.type === "text";
    // A typed column beside a real measure may be a bin, a threshold or a rate.
    const isBeside = !flow.sourced && hasMeasure;
    const isLabel = (value: number): boolean =>
      (isKey && (isYear(value) || (Number.isInteger(value) && value >= 0 && value <= LARGEST_KEY))) ||
      (isBeside && (isYear(value) || isRound(value)) && (isBound(value) || named.includes(value))) ||
      (isBeside && values.length === 1 && (isGiven(value) || used.includes(value))) ||
      // The share of a total row, or the base of an index.
      (value === 100 && flow.constants.some((constant) => constant.value === 100));
    const strays = values.filter((value) => !isLabel(value));
    const figures = strays.filter((value) => ![0, 1, -1].includes(value));
    // The last bin has no upper bound to be named after.
    const isLastBin =
      !flow.sourced && figures.length === 1 && values.filter(isBound).length > 1 && figures.every(isRound);
    if (figures.length > 0 && !isLastBin && (flow.sourced || !isOrdinal(values))) {
      const shown = figures.filter((value) => !Number.isNaN(value)).slice(0, 5);
      throw invented(
        `${place} holds figures that do not come from the data${shown.length ? `: ${shown.join(", ")}` : ""}.`,
      );
    }

    const unusual = flow.constants.filter((constant) => !isOrdinary(constant) && !isBinWidth(constant, flow.constants));
    const disguised = disguisedAs(unusual, cells);
    if (disguised) throw invented(`${place} is just the constant ${disguised.value}: the data has no say in it.`);
    for (const constant of unusual) {
      const { value, parts, role } = constant;
      const hasSource = (part: number): boolean => isGiven(part) || isOrdinary({ value: part, parts: [part], role });
      if (isGiven(value) || (parts.some(isGiven) && parts.every(hasSource))) continue;
      if (role === "cap" && !isRound(value)) throw invented(`${place} can take the typed value ${value}.`);
      assumed.push(constant);
    }
  }
  return assumed.filter((constant, index) => assumed.findIndex(({ value }) => value === constant.value) === index);
}

/** The words that a label may take its numbers from. */
export function namesIn(tables: readonly TableInfo[]): string[] {
  return tables.flatMap(({ name, title, columns }) => [
    name,
    title ?? "",
    ...columns.flatMap((column) => [column.name, column.unit ?? ""]),
  ]);
}

export function invented(finding: string): ProgramError {
  return new ProgramError(
    "invented",
    `${finding} Every figure must be computed from the tables' columns or row counts. Where data is missing, leave it out or use NULL; write labels as text.`,
  );
}

/** Whether a number stands in the texts, as it is or as a percentage: "8%" gives 0.08, 1.08 and 0.92. */
function givenIn(texts: readonly string[]): (value: number) => boolean {
  let given: Set<string> | undefined;
  const key = (value: number): string => Math.abs(value).toPrecision(10);
  const rates = (text: string): number[] =>
    [...text.normalize("NFKC").matchAll(/(\d+(?:\.\d+)?)\s?(%|percent|パーセント|割)/gi)].flatMap(
      ([, digits, unit]) => {
        const rate = Number(digits) / (unit === "割" ? 10 : 100);
        return [rate, 1 + rate, 1 - rate];
      },
    );
  return (value) => {
    given ??= new Set(texts.flatMap((text) => [...numbersIn(text), ...rates(text)]).map(key));
    return given.has(key(value));
  };
}

/** Whether a label's number speaks of a bound: 99 or 101 of 100, 25 (%) of 0.25, 5 (k) of 5000, 10 (%) of 1.1. */
function describes(mention: number, known: number): boolean {
  const size = Math.abs(known);
  const spellings = [
    size,
    size - 1,
    size + 1,
    size * 100,
    Math.abs(size - 1) * 100,
    size / 1e3,
    size / 1e4,
    size / 1e6,
  ];
  return spellings.some((spelling) => Math.abs(spelling - mention) < 1e-9);
}

/** As in floor(age / 25) * 25, and the 24 that is added to name the bin's end. */
function isBinWidth({ value, role }: Constant<unknown>, constants: readonly Constant<unknown>[]): boolean {
  const has = (wanted: Constant<unknown>["role"], width: number): boolean =>
    constants.some((constant) => constant.role === wanted && constant.value === width);
  const widths = role === "term" ? [value, value + 1, value * 2] : [value];
  return widths.some((width) => isRound(width) && has("divisor", width) && has("factor", width));
}

/** The tree cannot show every way of cancelling the data out, but the result does. */
function disguisedAs<Site>(constants: readonly Constant<Site>[], cells: readonly Cell[]): Constant<Site> | undefined {
  const matches = cells
    .filter((cell) => cell !== null && cell !== 0)
    .map((cell) =>
      constants.find(({ value, role }) => {
        const tolerance = role === "term" ? DISGUISE.term : DISGUISE.other;
        return Math.abs(Math.abs(Number(cell) / value) - 1) <= tolerance;
      }),
    );
  return matches.every(Boolean) ? matches[0] : undefined;
}
