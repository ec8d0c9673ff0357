import { NOTHING, typedNumbers } from "../lineage/flow.ts";
import { numbersIn } from "../lineage/labels.ts";
import type { PythonCall } from "./calls.ts";
import type { Node } from "./tree.ts";
import { EMPTY, flatten, isSourced, merge, type PythonFlow, type Value } from "./value.ts";

export interface ObservedStep {
  /** selection: rows were dropped in some way that is not worth quoting. */
  kind: "table" | "filter" | "selection" | "aggregation" | "group";
  text: string;
}

const STEPS: [ObservedStep["kind"], RegExp][] = [
  ["filter", /^(query|dropna|drop_duplicates|sample|nlargest|nsmallest|between_time|truncate)$/],
  ["selection", /^(head|tail|merge|join|drop|filter|xs|reindex|get_group)$/],
  ["group", /^(groupby|resample|rolling|pivot_table|crosstab)$/],
  ["aggregation", /^(sum|mean|median|min|max|count|size|nunique|value_counts|std|var|quantile|first|last|agg|corr)$/],
];
const PLOTS = /^(plot|bar|barh|scatter|pie|hist|step|stem|stackplot|fill_between|errorbar|boxplot|imshow|ax[hv]line)$/;
const CAPTIONS = /^(set_)?(sup)?(title|[xy]label)$|^(text|figtext|annotate|legend)$/;
/** Of which the numbers in a string are bounds: "year == 2024", "30D". */
const TAKES_CODE = /^(query|resample|rolling)$/;

/** What one cell puts out, and what it did on the way. */
export class Observations {
  readonly steps = new Set<ObservedStep>();
  readonly bounds: PythonFlow[] = [];
  /** By name; "" where the name is computed. */
  readonly saved = new Map<string, Value>();
  readonly printed: PythonFlow[] = [];
  readonly plotted: PythonFlow[] = [];
  readonly captions: string[] = [];
  last: Value = EMPTY;
  /** False when the cell was too involved to follow to its end. */
  isComplete = true;

  texts(kind: ObservedStep["kind"]): string[] {
    return [...new Set([...this.steps].filter((step) => step.kind === kind).map(({ text }) => text))];
  }

  compare(operands: readonly Value[]): void {
    if (operands.some(isSourced)) this.bounds.push(...operands.map(flatten));
  }

  select(subscript: Node, selector: Node, index: Value): void {
    this.bounds.push(index.flow);
    const text = selector.code ?? (selector.kind === "Slice" ? subscript.code : undefined);
    this.steps.add({ kind: text ? "filter" : "selection", text: text ?? "" });
  }

  /** Records a call. True when it only puts something out, and so has no value to follow. */
  note({ name, module, receiver, args, keywords, code }: PythonCall, node: Node): boolean {
    const [first = EMPTY, second] = args;
    if (module === "" && name === "print") {
      this.printed.push(...args.map(flatten));
      return true;
    }
    if (module === "" && name === "save") {
      const [table = "", ...others] = first.flow.sourced ? [] : first.flow.texts;
      const key = others.length === 0 ? table : "";
      this.saved.set(key, merge([this.saved.get(key) ?? EMPTY, second ?? keywords.get("frame") ?? EMPTY]));
      return true;
    }
    const labels = [
      ...(CAPTIONS.test(name) ? args : []),
      ...["title", "label", "xlabel", "ylabel"].flatMap((key) => keywords.get(key) ?? []),
    ];
    this.captions.push(...labels.flatMap(({ flow }) => flow.texts));
    if (PLOTS.test(name) && !module?.startsWith("numpy")) {
      const isOwnData = receiver.columns.size > 0 || isSourced(receiver) || receiver.flow.typed.length > 0;
      const hasPositions = second && !/^(pie|hist|boxplot|imshow)$/.test(name) && second.flow.texts.length === 0;
      const heights = ["y", "height"].flatMap((key) => (name === "barh" ? [] : (keywords.get(key) ?? [])));
      const data = isOwnData ? receiver : (heights[0] ?? (hasPositions ? second : first));
      this.plotted.push({ ...(isOwnData ? data.flow : flatten(data)), sourced: isSourced(data), texts: [] });
      if (isOwnData && !isSourced(data)) this.plotted.push(flatten(data));
      return true;
    }
    if (CAPTIONS.test(name)) return true;

    if (![receiver, ...args].some(isSourced)) return false;
    const parameters = [...args, ...keywords.values()].filter((arg) => !isSourced(arg)).map(flatten);
    const inCode = TAKES_CODE.test(name) ? typedNumbers(...first.flow.texts.flatMap(numbersIn)) : NOTHING;
    this.bounds.push(...parameters, inCode);
    const [kind] = STEPS.find(([, names]) => names.test(name)) ?? [];
    // The call alone, without the chain before it.
    const own = code.slice(code.lastIndexOf(`.${name}(`) + 1);
    const column = node.func?.value?.slice?.text;
    if (kind)
      this.steps.add({
        kind,
        text: kind === "aggregation" && column && args.length === 0 ? `${name}(${column})` : own,
      });
    return false;
  }
}
