// Rewrites an RTF file, so that anydoc tells what it would pass over.
import { equationField, equationSpan } from "../equations.ts";
import type { Element } from "../markup.ts";
import { withWhiteHidden } from "./white-rtf.ts";

/** A control word with its number, a byte in hex, an escaped sign, a brace, or text. */
const TOKEN = /\\([a-zA-Z]+)(-?\d+)? ?|\\'([\da-f]{2})|\\(.)|[{}]|[^\\{}]+/gs;
const CONTROL_WORD = /\\(?:([a-zA-Z]+)(-?\d+)? ?|.)/gs;
const NO_EFFECT = "\\noproof ";
/** Bytes are text only in their font's encoding, so they pass through here as private characters. */
const BYTES = 0xf700;

function restyled(token: string, word?: string, number?: string): string {
  const value = number === "0" ? "0 " : " ";
  switch (word) {
    case "b":
    case "i":
    case "ls":
      return NO_EFFECT;
    case "v":
      return `\\b${value}`;
    case "super":
    case "up":
      return `\\i${value}`;
    case "nosupersub":
    case "sub":
      return "\\i0 ";
    case "deleted":
      return `\\strike${value}`;
    default:
      return token;
  }
}

/** Replaces each group that opens so, up to its closing brace. */
function replaceGroups(rtf: string, opening: RegExp, replace: (group: string) => string): string {
  const braces = /\\.|[{}]/gs;
  let [result, done] = ["", 0];
  for (const { index } of rtf.matchAll(opening)) {
    if (index < done) continue;
    braces.lastIndex = index + 1;
    let end = index;
    for (let depth = 1; depth > 0; end = braces.lastIndex || rtf.length) {
      const brace = braces.exec(rtf)?.[0];
      depth = brace ? depth + Number(brace === "{") - Number(brace === "}") : 0;
    }
    result += rtf.slice(done, index) + replace(rtf.slice(index, end));
    done = end;
  }
  return result + rtf.slice(done);
}

/** A group's tokens, with each character as text. */
function tokensOf(group: string): { word?: string; brace?: string; text: string }[] {
  const withoutFallbacks = group.replace(/(\\u-?\d+) ?(?:\\'[\da-f]{2}|\?)*/g, "$1 ");
  return Array.from(withoutFallbacks.matchAll(TOKEN), ([token, word, number, byte, sign]) => {
    if (word === "u") return { text: String.fromCharCode(Number(number) & 0xffff) };
    if (word || token === "\\*") return { word: word ?? "*", text: "" };
    if (token === "{" || token === "}") return { brace: token, text: "" };
    return {
      text: byte ? String.fromCharCode(BYTES + Number.parseInt(byte, 16)) : (sign ?? token.replace(/[\r\n]/g, "")),
    };
  });
}

function textOf(group: string): string {
  return tokensOf(group).reduce((all, { text }) => all + text, "");
}

/** Text as a group, in the last font of the one that it replaces. */
function toGroup(text: string, replaced: string): string {
  const escaped = text.replace(/[\\{}]/g, "\\$&").replace(/[^ -~]/g, (character) => {
    const code = character.charCodeAt(0);
    return code >> 8 === BYTES >> 8
      ? `\\'${(code - BYTES).toString(16).padStart(2, "0")}`
      : `\\u${(code << 16) >> 16}?`;
  });
  return `{${replaced.match(/\\f\d+/g)?.at(-1) ?? ""}\\uc1 ${escaped}}`;
}

/** An equation's groups are Office's elements under other names: {\mf{\mnum …}{\mden …}}. */
function equationText(group: string): string {
  const open: Element[] = [{ name: "oMath", attributes: {}, children: [] }];
  let isNameDue = false;
  for (const { word, brace, text } of tokensOf(replaceGroups(group, /\{(?:\\\*)?\\m(?:mathPict|\w+Pr)\b/g, () => ""))) {
    const parent = open.at(-1);
    if (!parent) break;
    if (brace === "{") open.push(parent);
    else if (brace === "}") open.pop();
    else if (text) parent.children.push({ name: "t", attributes: {}, children: [text] });
    else if (isNameDue && word?.startsWith("m")) {
      const element: Element = { name: word.slice(1), attributes: {}, children: [] };
      parent.children.push(element);
      open[open.length - 1] = element;
    }
    isNameDue = brace === "{" || (isNameDue && word === "*");
  }
  return open[0] ? equationSpan(open[0]).text : "";
}

export function restyleRtf(bytes: Uint8Array): Uint8Array {
  let rtf = Buffer.from(bytes).toString("latin1");
  rtf = replaceGroups(rtf, /\{\\mmath\b/g, (group) => toGroup(equationText(group), group));
  rtf = replaceGroups(rtf, /\{\\object\b/g, () => toGroup("[…]", ""));
  rtf = replaceGroups(rtf, /\{\\field\b/g, (group) => {
    const shown = equationField(textOf(group));
    return shown === undefined ? group : toGroup(shown, group);
  });
  // The file holds each automatic number as it is shown, which is better than counting it again.
  rtf = replaceGroups(rtf, /\{\\listtext\b/g, (group) => {
    const number = textOf(group).trim();
    return toGroup(/^[^\p{L}\p{N}]?$|^o$/u.test(number) ? "" : `${number} `, group);
  });
  // A heading's style may give its level by its name alone.
  rtf = rtf.replace(/ heading ([1-9]);\}/gi, (name, level: string) => `\\outlinelevel${Number(level) - 1}${name}`);
  return Buffer.from(withWhiteHidden(rtf).replace(CONTROL_WORD, restyled), "latin1");
}
