// What every type of chart starts from and comes to.
import { inLanguage } from "../../core/language.ts";
import type { Message } from "../../core/messages.ts";
import type { Notice, Values } from "../../core/result.ts";
import type { Cell, Column } from "../../core/table.ts";
import { withoutUnit, withUnit } from "../../tables/units.ts";
import { isNumeric, type ResultData, valuesOf } from "../results/columns.ts";
import type { ChartDescription, ChartType } from "./description.ts";
import { noSuchColumn, notNumbers } from "./messages.ts";

/** A fragment of Vega-Lite. */
export type Spec = Record<string, unknown>;

/** Why a description cannot be drawn from a result. */
export class ChartError extends Error {
  readonly reason: Notice;

  constructor(reason: Notice) {
    super(reason.message);
    this.reason = reason;
  }
}

export function sameText(a: string, b: string): boolean {
  const fold = (text: string): string => text.normalize("NFKC").toLowerCase().replaceAll("_", " ").trim();
  return fold(a) === fold(b);
}

export function nameOf(column: Column): string {
  return withoutUnit(column).replaceAll("_", " ");
}

export function capitalised(name: string): string {
  return name.replace(/^[a-z](?![A-Z])/, (first) => first.toUpperCase());
}

/** A column as the title of an axis or a legend. */
export function captionOf(column: Column): string {
  return withUnit({ ...column, name: capitalised(nameOf(column)) });
}

/** One description on its way to a picture of one result. */
export class Sketch {
  readonly data: ResultData;
  readonly chart: ChartDescription;
  readonly lang: string;
  /** Printed under the chart: what was left out, and how to read it. */
  readonly notes: string[] = [];
  /** Why parts of the description are not drawn. */
  readonly omitted: Notice[] = [];
  /** The type that it comes to, where the description leaves that open. */
  drawnAs: ChartType;

  constructor(data: ResultData, chart: ChartDescription, lang: string) {
    this.data = data;
    this.chart = chart;
    this.lang = lang;
    this.drawnAs = chart.type;
  }

  say(versions: { en: string; ja: string }): string {
    return inLanguage(this.lang, versions);
  }

  note(versions: { en: string; ja: string }): void {
    if (!this.notes.includes(this.say(versions))) this.notes.push(this.say(versions));
  }

  omit<V extends Values>(why: Message<V>, values: V): void {
    this.omitted.push(why.notice(this.lang, values));
  }

  refusal<V extends Values>(why: Message<V>, values: V): ChartError {
    return new ChartError(why.notice(this.lang, values));
  }

  findColumn(name: string): Column | undefined {
    const { columns } = this.data;
    return (
      columns.find((each) => each.name === name) ??
      columns.find((each) => [each.name, withUnit(each), withoutUnit(each)].some((known) => sameText(known, name)))
    );
  }

  column(name: string): Column {
    const column = this.findColumn(name);
    if (!column) throw this.refusal(noSuchColumn, { columns: this.data.columns.map((each) => each.name) });
    return column;
  }

  /** Whether `written` is the name of a series or an item, or of the column that it is named after. */
  refersTo(written: string, name: string): boolean {
    const column = this.findColumn(written);
    return sameText(written, name) || (column !== undefined && nameOf(column) === name);
  }

  numbers(column: Column): (number | null)[] {
    if (!isNumeric(column)) throw this.refusal(notNumbers, { column: column.name });
    return valuesOf(this.data, column).map((cell) => (typeof cell === "number" ? cell : null));
  }

  label(cell: Cell): string {
    return cell === null || cell === "" ? this.say({ en: "(blank)", ja: "（空欄）" }) : String(cell);
  }

  /** Each row's label in the column of that name, or "" for every row when none is named. */
  labels(name: string | null): string[] {
    return name ? valuesOf(this.data, this.column(name)).map((cell) => this.label(cell)) : this.data.rows.map(() => "");
  }

  /** What several measures have in common: 気温 for 最高気温 and 最低気温, "sales" for "net sales" and "gross sales". */
  sharedCaption(measures: readonly Column[]): string {
    const [first = "", ...others] = measures.map(nameOf);
    const starts = [...first.matchAll(/^.|(?<= )[A-Za-z]|(?<!\d)\p{Script=Han}(?=.)/gu)];
    const endings = starts.map(({ index }) => first.slice(index));
    const shared = endings.find((ending) => others.every((name) => name.endsWith(ending)));
    const unit = measures[0]?.unit ?? null;
    if (!shared && unit) return this.say({ en: unit, ja: `（${unit}）` });
    return captionOf({ name: shared ?? this.say({ en: "Value", ja: "値" }), type: "number", unit });
  }
}
