// The figures that a cell holds, with the unit that its column, its row or its table declares.
import type { Binding } from "../../core/result.ts";
import { locatorOf } from "../../evidence/locator.ts";
import { excerptOf, type TableView, writtenCell } from "../../evidence/tables.ts";
import { foldWidth } from "../../text/width.ts";
import {
  type Declared,
  declaredBy,
  declaredInCaption,
  declaredInLabel,
  isRate,
  reaching,
  withDeclared,
} from "../values/declared.ts";
import { isEchoed } from "../values/echo.ts";
import type { Figure, Quantity } from "../values/figure.ts";
import { perInLabel } from "../values/qualifiers.ts";
import { plain, scanFigures } from "../values/scan.ts";
import { rowName } from "./table-index.ts";
import type { CellPlace } from "./types.ts";

export type CellBinding = Extract<Binding, { kind: "cell" }>;

const UNIT_COLUMN = /^(?:units?|単位)$/i;
/** A number that carries a unit or a scale of its own, or is part of a text. */
const HAS_WORDS = /[\p{L}\p{Sc}%％]/u;
const LONGEST_CELL = 2000;

export function columnName({ reading, column }: CellPlace): string {
  const { measures, table } = reading.index;
  return measures.find(({ at }) => at === column)?.name ?? table.columns[column]?.name ?? "";
}

/** The names of a cell's column and row, which say what it measures. */
export function labelsOf(place: CellPlace): string {
  return foldWidth(`${columnName(place)}\n${rowName(place.reading.index, place.row)}`);
}

function declaredFor(place: CellPlace): Declared | undefined {
  const { reading, row, column } = place;
  const { table, labelColumns } = reading.index;
  const { name = "", unit } = table.columns[column] ?? {};
  const ofRow = labelColumns.map((at) => {
    const label = foldWidth(writtenCell(table, row, at));
    return UNIT_COLUMN.test(table.columns[at]?.name ?? "") ? declaredBy(label) : declaredInLabel(label);
  });
  const typed = unit ? declaredBy(foldWidth(unit)) : undefined;
  const isTablesUnit = !unit || table.caption.includes(unit);
  const above = [table.caption, reading.views[0].item.heading ?? ""].map((text) => declaredInCaption(foldWidth(text)));
  const common = reaching(
    (isTablesUnit && typed) ||
      above.find(Boolean) ||
      declaredInLabel(foldWidth(table.columns[0]?.role === "label" ? table.columns[0].name : "")),
    labelsOf(place),
  );
  // Cells written as $1,200 under "in thousands" have their currency, and still need the scale.
  const own = isTablesUnit || (typed?.scale === 0 && typed.unit && typed.unit === common?.unit) ? undefined : typed;
  return declaredInLabel(foldWidth(name)) ?? ofRow.find(Boolean) ?? own ?? common;
}

function quantityOf(value: number, text: string): Quantity {
  const decimals = /\.(\d+)/.exec(String(value))?.[1]?.length ?? 0;
  const written = { kind: "quantity", text, start: 0, end: text.length, firmness: "firm" } as const;
  return { ...written, value: Math.abs(value), negative: value < 0, step: 10 ** -decimals, scale: 0, bound: "exact" };
}

function readCell(place: CellPlace): Figure[] {
  const { reading, row, column } = place;
  const { table } = reading.index;
  const [value, text] = [table.rows[row]?.[column], writtenCell(table, row, column)];
  if (table.columns[column]?.role !== "measure") return scanFigures(plain(text.slice(0, LONGEST_CELL)));

  const scanned =
    typeof value !== "number" || HAS_WORDS.test(text) ? scanFigures(plain(text.slice(0, LONGEST_CELL))) : [];
  const [only] = scanned;
  // The reader knows the table's decimal mark and its way of writing a minus, so its number goes before the text's.
  const isNumber = typeof value === "number" && (only?.kind !== "quantity" || only.scale === 0);
  const own = only?.kind === "quantity" ? { unit: only.unit, noun: only.noun } : {};
  const figures = isNumber ? [{ ...quantityOf(value, foldWidth(text)), ...own }] : scanned;
  const [declared, labels] = [declaredFor(place), labelsOf(place)];
  return figures.map((figure) =>
    figure.kind === "quantity"
      ? { ...withDeclared(figure, declared), per: figure.per ?? perInLabel(columnName(place)), isRate: isRate(labels) }
      : figure,
  );
}

const cells = new WeakMap<TableView, Map<number, Figure[]>>();

/** A number that a model itself put into a tool's call is left out. */
export function figuresAt(place: CellPlace): readonly Figure[] {
  const [view] = place.reading.views;
  const known = cells.get(view) ?? new Map<number, Figure[]>();
  const key = place.row * view.table.columns.length + place.column;
  const figures = known.get(key) ?? readCell(place).filter((figure) => !isEchoed(figure, view.item));
  cells.set(view, known.set(key, figures));
  return figures;
}

/** The cell's number, if that is all that it holds. */
export function amountAt(place: CellPlace): Quantity | undefined {
  const [only, ...more] = figuresAt(place);
  return only?.kind === "quantity" && more.length === 0 ? only : undefined;
}

/** The item of evidence that prints a cell. */
export function viewShowing({ reading, row, column }: CellPlace): TableView | undefined {
  return reading.views.find(({ rows, columns }) => rows.has(row) && columns.includes(column));
}

export function cellBinding(place: CellPlace): CellBinding {
  const { reading, row, column } = place;
  const { table } = reading.index;
  const view = viewShowing(place) ?? reading.views[0];
  const printed = viewShowing(place)?.rows.get(row)?.text;
  return {
    kind: "cell",
    evidence: view.item.label,
    quote: printed ?? excerptOf(view, row, column).text.split("\n").at(-1) ?? "",
    value: writtenCell(table, row, column),
    locator: table.locators?.[row] || (printed ? locatorOf(printed, view.item) : view.item.locator),
    row: rowName(reading.index, row),
    column: columnName(place),
    place: [row, column],
  };
}
