import { equationField } from "../equations.ts";
import { childOf, childrenOf, type Element } from "../markup.ts";
import { type StyledSpan, webAddress } from "../spans.ts";
import { valueAt } from "./word-numbers.ts";

interface Field {
  instruction: string;
  /** Whether the instruction is over, and the result has begun. */
  isShowing: boolean;
  hasResult: boolean;
  form?: Element;
}

export function isOn(setting: Element | undefined): boolean {
  return setting !== undefined && !/^(?:0|false|off)$/.test(setting.attributes.val ?? "");
}

export function linkOfField(instruction = ""): string | undefined {
  return webAddress(/^\s*HYPERLINK\s+"?([^"\s]+)/.exec(instruction)?.[1]);
}

/** A check box or a drop-down list of a form saves its state, and no result. */
function formText(form: Element | undefined): string {
  const [box, list] = [childOf(form, "checkBox"), childOf(form, "ddList")];
  if (box) return isOn(childOf(box, "checked") ?? childOf(box, "default")) ? "☒" : "☐";
  return childrenOf(list, "listEntry")[Number(valueAt(list, "result") ?? 0)]?.attributes.val ?? "";
}

/** The fields that are open at a place in a Word file. They nest, and may run over paragraphs. */
export class OpenFields {
  readonly #open: Field[] = [];

  /** Takes a field's begin, separator or end, and gives what a field with no saved result shows. */
  mark(mark: Element): string {
    const [type, field] = [mark.attributes.fldCharType, this.#open.at(-1)];
    if (type === "begin")
      this.#open.push({ instruction: "", isShowing: false, hasResult: false, form: childOf(mark, "ffData") });
    if (type === "separate" && field) field.isShowing = true;
    if (type !== "end" || !field) return "";
    this.#open.pop();
    return field.hasResult ? "" : (equationField(field.instruction) ?? formText(field.form));
  }

  instruct(text: string): void {
    const field = this.#open.at(-1);
    if (field) field.instruction += text;
  }

  /** Text inside an instruction, such as the result of an inner field, is not shown. */
  shown(span: StyledSpan): StyledSpan[] {
    if (!span.text || this.#open.some(({ isShowing }) => !isShowing)) return [];
    let { url } = span;
    for (const field of this.#open) {
      field.hasResult = true;
      url ??= linkOfField(field.instruction);
    }
    return [{ ...span, url }];
  }
}
