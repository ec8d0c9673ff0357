// How a column writes its dates and times.
import type { Cell } from "../core/table.ts";
import type { DateOrder, ParsedDate } from "../text/dates.ts";
import { detectLanguage } from "../text/script.ts";
import type { RawCell } from "./grid.ts";
import { ambiguousDate, serialDates, timesInUtc } from "./messages.ts";
import { type ColumnReader, DATE_ORDERS, type Habit, type Readings, SERIAL_DATE, SHORT_DATE } from "./readings.ts";

const UTC = "+00:00";

function inUtc({ iso, offset }: ParsedDate): string {
  return offset ? new Date(iso + offset).toISOString().slice(0, 19) : iso;
}

export class DateSurvey {
  private hasTimes = false;
  private serial: string | undefined;
  /** A cell that two orders read differently, for each such pair. */
  private readonly doubtful = new Map<string, string>();
  /** The different first and last parts of dates such as 24/01/15. */
  private readonly ends = { first: new Set<string>(), last: new Set<string>() };
  /** A time with each offset from UTC. */
  private readonly offsets = new Map<string, string>();

  add(text: string, readings: Readings): void {
    const date = readings.dmy ?? readings.mdy ?? readings.ymd;
    this.hasTimes ||= date?.precision === "time";
    if (date?.offset && !this.offsets.has(date.offset)) this.offsets.set(date.offset, text);
    if (SERIAL_DATE.test(text)) this.serial ??= text;
    if (!date?.order) return;
    for (const one of DATE_ORDERS) {
      for (const other of DATE_ORDERS) {
        if (readings[one]?.iso !== readings[other]?.iso && !this.doubtful.has(one + other))
          this.doubtful.set(one + other, text);
      }
    }
    const [, first, last] = SHORT_DATE.exec(text) ?? [];
    if (first && last)
      for (const [end, part] of [
        ["first", first],
        ["last", last],
      ] as const)
        this.ends[end].add(part);
  }

  /** The orders that the column leaves open, the likeliest first. `fitting` counts the cells that each can read. */
  likelyOrders(habit: Habit<DateOrder>, fitting: Record<DateOrder, number>, name: string): DateOrder[] {
    if (habit.basis === "given") return [habit.choice];
    const most = Math.max(...DATE_ORDERS.map((order) => fitting[order]));
    const possible = [...new Set([habit.choice, ...DATE_ORDERS])].filter((order) => fitting[order] === most);
    const yearLast = possible.filter((order) => order !== "ymd");

    if (possible.includes("ymd") && yearLast.length > 0 && this.ends.first.size > 0) {
      const { first, last } = this.ends;
      const isJapanese = detectLanguage(name) === "ja";
      // The year changes less often than the day. Years that share a day, as 01/04/22 and 01/04/23 do, look alike.
      if (isJapanese) return first.size < last.size ? ["ymd"] : ["ymd", ...yearLast];
      if (first.size <= last.size)
        return first.size < last.size && !first.has("01") ? ["ymd", ...yearLast] : [...yearLast, "ymd"];
    }
    // Dots are the habit of countries that put the day first.
    if (
      /^\d\d?\.\d\d?\./.test(this.doubtful.get("dmymdy") ?? "") &&
      habit.basis === "guessed" &&
      possible.includes("dmy")
    )
      return ["dmy"];
    if (habit.basis === "seen" && possible.includes(habit.choice)) return [habit.choice];
    return yearLast.length > 0 ? yearLast : possible;
  }

  /** Times with one offset keep their clock, and have the offset as their unit. With several they are put in UTC. */
  reader(
    column: string,
    orders: readonly DateOrder[],
    readingsOf: (cell: RawCell) => Readings,
  ): Omit<ColumnReader, "isPlain"> {
    const [order = "mdy", ...others] = orders;
    const isMixed = this.offsets.size > 1;
    const read = (cell: RawCell): Cell => {
      const date = readingsOf(cell)[order];
      if (!date) return null;
      return this.hasTimes && date.precision !== "time" ? `${date.iso}T00:00:00` : isMixed ? inUtc(date) : date.iso;
    };
    const guess = (example: string): { column: string; example: string; read: string } => ({
      column,
      example,
      read: String(read(example)),
    });
    const doubtful = others.map((other) => this.doubtful.get(order + other)).find(Boolean);
    const [offset] = isMixed ? [UTC] : this.offsets.keys();
    const shifted = [...this.offsets].find(([own]) => own !== UTC)?.[1];
    const notes = [
      doubtful && ambiguousDate.notice("en", { ...guess(doubtful), option: "dateOrder", choices: [...orders] }),
      this.serial && serialDates.notice("en", guess(this.serial)),
      isMixed && shifted && timesInUtc.notice("en", guess(shifted)),
    ].filter((note) => typeof note === "object");
    return {
      type: this.hasTimes ? "datetime" : "date",
      unit: offset ? `UTC${offset === UTC ? "" : offset}` : null,
      notes,
      read,
      ...(isMixed && { readOffset: (cell) => readingsOf(cell)[order]?.offset ?? null }),
    };
  }
}
