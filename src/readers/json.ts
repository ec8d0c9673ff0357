import { messageOf, SourceError } from "../core/errors.ts";
import type { Grid, RawCell } from "../tables/grid.ts";
import { cleanText } from "../text/clean.ts";
import type { Content } from "./content.ts";
import { decodeText } from "./encoding.ts";
import { encodingOf, type SourceFile } from "./file.ts";
import { damagedFile } from "./messages.ts";
import type { Block } from "./passages.ts";
import { gridBlocks } from "./table-blocks.ts";

type Json = null | boolean | number | string | Json[] | JsonObject;
type JsonObject = { [key: string]: Json };

const PROSE_LENGTH = 200;
const MOST_COLUMNS = 2000;

function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isScalar(value: Json): boolean {
  return typeof value !== "object" || value === null;
}

/** Whole numbers too long for a double are identifiers, and become text, as do the NaN and Infinity that Python writes. */
function parseExactly(text: string): Json {
  if (!/\d{16}|NaN|Infinity/.test(text)) return JSON.parse(text);
  return JSON.parse(
    text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*|NaN|-?Infinity/g, (token) =>
      /^-?(\d+|[A-Za-z]+)$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token,
    ),
  );
}

/** One JSON value, or one on each line. */
function parseJson(file: SourceFile, encoding: string): Json {
  const text = decodeText(file, encoding);
  try {
    return parseExactly(text);
  } catch (wholeError) {
    const values: Json[] = [];
    for (const [at, line] of text.split("\n").entries()) {
      try {
        if (line.trim()) values.push(parseExactly(line));
      } catch (lineError) {
        const reason = values.length > 0 ? `line ${at + 1}: ${messageOf(lineError)}` : messageOf(wholeError);
        throw damagedFile.error(SourceError, { file: file.name, detail: reason.replace(/\s+/g, " ") });
      }
    }
    return values;
  }
}

function toCell(value: Json | undefined): RawCell {
  if (value === null || value === undefined) return "";
  if (typeof value === "number") return value;
  return typeof value === "string" ? cleanText(value).trim() : JSON.stringify(value);
}

function flatten(record: JsonObject, prefix = ""): [string, Json][] {
  return Object.entries(record).flatMap(([key, value]): [string, Json][] =>
    isObject(value) ? flatten(value, `${prefix}${key}.`) : [[prefix + key, value]],
  );
}

function recordRows(records: JsonObject[]): RawCell[][] | undefined {
  const flat = records.map((record) => new Map(flatten(record)));
  const names = [...new Set(flat.flatMap((record) => [...record.keys()]))];
  if (names.length > MOST_COLUMNS) return undefined;
  return [names, ...flat.map((record) => names.map((name) => toCell(record.get(name))))];
}

function countsRows(column: JsonObject): boolean {
  return "0" in column && Object.keys(column).every((key, at) => key === String(at));
}

/** The rows of a value that is a table: records, records by key, `columns` with `data`, or columns of equal length. */
function tableRows(value: Json): RawCell[][] | undefined {
  if (Array.isArray(value)) return value.length > 0 && value.every(isObject) ? recordRows(value) : undefined;
  if (!isObject(value)) return undefined;
  const entries = Object.entries(value);
  const first = entries[0]?.[1];
  if (entries.length < 2) return undefined;
  if (isObject(first)) {
    // pandas writes each column as an object, by row number.
    const byRow = entries.flatMap(([key, item]) =>
      isObject(item) && countsRows(item) ? [[key, Object.values(item)]] : [],
    );
    if (byRow.length === entries.length) return tableRows(Object.fromEntries(byRow));
    const shape = (record: JsonObject): string => Object.keys(record).sort().join();
    const records = entries.flatMap(([key, item]) =>
      isObject(item) && shape(item) === shape(first) ? { key, ...item } : [],
    );
    const isFlat = Object.values(first).every((item) => !Array.isArray(item));
    return isFlat && records.length === entries.length ? recordRows(records) : undefined;
  }
  const { columns: names, data, index: _, ...others } = value;
  if (Array.isArray(names) && names.every(isScalar) && Array.isArray(data) && Object.keys(others).length === 0) {
    const rows = data.filter((row): row is Json[] => Array.isArray(row) && row.length === names.length);
    if (rows.length === data.length) return [names, ...rows].map((row) => row.map(toCell));
  }
  if (!Array.isArray(first)) return undefined;
  const columns = entries.flatMap(([, item]) =>
    Array.isArray(item) && item.length === first.length && item.every(isScalar) ? [item] : [],
  );
  if (columns.length < entries.length) return undefined;
  return [Object.keys(value), ...first.map((_, at) => columns.map((column) => toCell(column[at])))];
}

function gridAt(value: Json, path: string): Grid | undefined {
  const place = { name: path.split(".").at(-1) || undefined, locate: () => `$${path}` };
  const rows = tableRows(value);
  if (rows) return { ...place, rows, headerRows: 1, isRecords: true };
  const lists = Array.isArray(value) ? value.filter((row) => Array.isArray(row)) : [];
  const isMatrix = lists.length > 1 && lists.length === (value as Json[]).length && lists.flat().every(isScalar);
  return isMatrix ? { ...place, rows: lists.map((row) => row.map(toCell)) } : undefined;
}

function childrenOf(value: Json, path: string): [path: string, value: Json][] {
  if (Array.isArray(value)) return value.map((item, at) => [`${path}[${at}]`, item]);
  return isObject(value) ? Object.entries(value).map(([key, item]) => [`${path}.${key}`, item]) : [];
}

function findGrids(value: Json, path: string): Grid[] {
  const grid = gridAt(value, path);
  return grid ? [grid] : childrenOf(value, path).flatMap(([childPath, child]) => findGrids(child, childPath));
}

/** The tables at any depth, the largest first: an API's reply wraps its data in smaller lists. */
export function readJsonGrids(file: SourceFile, encoding = encodingOf(file)): Grid[] {
  const value = parseJson(file, encoding);
  const grids = findGrids(value, "");
  const found = grids.length === 0 && isObject(value) ? findGrids([value], "") : grids;
  return found.toSorted((a, b) => b.rows.length - a.rows.length).map((grid) => ({ ...grid, encoding }));
}

function toBlocks(value: Json, path: string, key: string): Block[] {
  const grid = gridAt(value, path);
  if (grid?.rows.every((row) => row.every((cell) => String(cell).length < PROSE_LENGTH))) {
    return gridBlocks({ ...grid, caption: grid.name });
  }
  const lines: string[] = [];
  const nested: Block[][] = [];
  for (const [childPath, child] of childrenOf(value, path)) {
    const name = Array.isArray(value) ? key : childPath.slice(path.length + 1);
    const scalars = Array.isArray(child) && child.every(isScalar) ? child.map(toCell).join(", ") : undefined;
    const text = String(isScalar(child) ? toCell(child) : (scalars ?? ""));
    if (text) lines.push(name && text.length < PROSE_LENGTH ? `${name}: ${text}` : text);
    else nested.push(toBlocks(child, childPath, name));
  }
  const own: Block[] = lines.length > 0 ? [{ kind: "paragraph", text: lines.join("\n"), locator: `$${path}` }] : [];
  return [...own, ...nested.flat()];
}

/** Lists of short records become tables; anything else becomes lines of `key: value`. */
export function readJson(file: SourceFile): Content {
  const value = parseJson(file, encodingOf(file));
  const title = isObject(value) && typeof value.title === "string" ? cleanText(value.title) : undefined;
  return { title, blocks: toBlocks(isScalar(value) ? [value] : value, "", "") };
}
