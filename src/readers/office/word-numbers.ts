import { type Counting, ListCounter, writeCount } from "../counters.ts";
import { childOf, childrenOf, type Element, indexBy } from "../markup.ts";

const COUNTINGS: Record<string, Counting> = {
  decimalZero: "01",
  decimalFullWidth: "１",
  decimalFullWidth2: "１",
  decimalEnclosedCircle: "①",
  decimalEnclosedCircleChinese: "①",
  ordinal: "1st",
  lowerLetter: "a",
  upperLetter: "A",
  lowerRoman: "i",
  upperRoman: "I",
  japaneseCounting: "一",
  chineseCounting: "一",
  chineseCountingThousand: "一",
  taiwaneseCountingThousand: "一",
  ideographDigital: "一〇",
  japaneseDigitalTenThousand: "一〇",
  ideographTraditional: "甲",
  aiueo: "ア",
  aiueoFullWidth: "ア",
  iroha: "イ",
  irohaFullWidth: "イ",
};
const DEEPEST_LEVEL = 8;

/** The value of a setting in a Word file, such as `<w:start w:val="3"/>`. */
export function valueAt(parent: Element | undefined, ...path: string[]): string | undefined {
  return childOf(parent, ...path)?.attributes.val;
}

/** Counts a Word file's numbered paragraphs, whose numbers the file does not hold. */
export class WordNumbers {
  readonly #lists: Map<string | undefined, Element>;
  readonly #definitions: Map<string | undefined, Element>;
  /** Lists with one definition go on from each other, unless one says where it starts. */
  readonly #counters = new Map<Element, ListCounter>();
  readonly #started = new Set<Element>();

  constructor(numbering: Element | undefined) {
    this.#lists = indexBy(childrenOf(numbering, "num"), "numId");
    this.#definitions = indexBy(childrenOf(numbering, "abstractNum"), "abstractNumId");
  }

  #definitionOf(list: Element | undefined): Element | undefined {
    const definition = this.#definitions.get(valueAt(list, "abstractNumId"));
    const style = valueAt(definition, "numStyleLink");
    return style ? [...this.#definitions.values()].find((other) => valueAt(other, "styleLink") === style) : definition;
  }

  /** The next paragraph's number, or "" for a bullet. With no level given, it is the one that names the style. */
  next(listId: string | undefined, givenLevel: string | undefined, style: string | undefined): string | undefined {
    const list = this.#lists.get(listId);
    const definition = this.#definitionOf(list);
    if (!list || !definition) return undefined;
    const levels = childrenOf(definition, "lvl");
    const overrides = indexBy(childrenOf(list, "lvlOverride"), "ilvl");
    const formatOf = (at: number): Element | undefined =>
      childOf(overrides.get(`${at}`), "lvl") ?? levels.find(({ attributes }) => attributes.ilvl === `${at}`);
    const styled = style ? levels.find((each) => valueAt(each, "pStyle") === style) : undefined;
    const level = Math.min(
      Math.abs(Number.parseInt(givenLevel ?? styled?.attributes.ilvl ?? "", 10)) || 0,
      DEEPEST_LEVEL,
    );

    const override = overrides.get(`${level}`);
    const restart = override && !this.#started.has(override) ? valueAt(override, "startOverride") : undefined;
    if (override) this.#started.add(override);
    const counter = this.#counters.get(definition) ?? new ListCounter();
    this.#counters.set(definition, counter);
    const counts = counter.next(level, {
      startOf: (at) => Number(valueAt(formatOf(at), "start") ?? 1),
      runsOn: (at) => valueAt(formatOf(at), "lvlRestart") === "0",
      count: restart === undefined ? undefined : Number(restart),
    });

    const format = formatOf(level);
    if (valueAt(format, "numFmt") === "bullet") return "";
    return (valueAt(format, "lvlText") ?? "").replace(/%(\d)/g, (_, place: string) => {
      const name = valueAt(formatOf(Number(place) - 1), "numFmt") ?? "";
      if (name === "none") return "";
      return writeCount(counts[Number(place) - 1] ?? 1, childOf(format, "isLgl") ? "1" : COUNTINGS[name]);
    });
  }
}
