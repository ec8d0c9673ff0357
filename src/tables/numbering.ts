import * as english from "../text/english/tables.ts";
import * as japanese from "../text/japanese/tables.ts";
import { nameEndsIn } from "./structure.ts";

const DOTTED = /^\d{1,4}\.\d{1,3}$/;
const MOST_REMEMBERED = 1000;

/** Tells versions and clauses, where 1.10 is not 1.1, from amounts. It sees a column's cells one by one. */
export class NumberingSurvey {
  isNumbering = false;
  private readonly isNamedSo: boolean;
  private readonly seen = new Set<string>();
  private count = 0;

  /** `isFirst` says that the column stands where the rows' labels do. */
  constructor(
    name: string,
    private readonly isFirst: boolean,
  ) {
    this.isNamedSo = nameEndsIn(name, english.NUMBERINGS, japanese.NUMBERINGS);
  }

  add(text: string): void {
    if (this.isNumbering || (!this.isNamedSo && this.count++ >= MOST_REMEMBERED) || !DOTTED.test(text)) return;
    this.seen.add(text);
    const hasAll = (...texts: string[]): boolean => texts.every((other) => this.seen.has(other));
    const [major, short] = [text.split(".")[0], text.replace(/(?<=\.[1-9])0$/, "")];
    // Amounts with a fixed number of places never have both 3.9 and 3.10, and those without never end in 0.
    const countsOn =
      hasAll(`${major}.9`, `${major}.10`) && (this.isFirst || hasAll(`${major}.8`) || hasAll(`${major}.11`));
    this.isNumbering = this.isNamedSo || countsOn || (this.isFirst && hasAll(short, `${short}0`));
  }
}
