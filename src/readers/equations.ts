import { childOf, childrenOf, type Element, textWithin } from "./markup.ts";
import { FRACTION_START, raise, type StyledSpan } from "./spans.ts";

/** Brackets keep a sum together once it is written on one line. */
function grouped(term: string): string {
  return /^(?:[\d.,]+|\p{L}+|\([^()]*\))?$/u.test(term) ? term : `(${term})`;
}

export function fraction(numerator: string, denominator: string): string {
  return `${FRACTION_START}${grouped(numerator.trim())}/${grouped(denominator.trim())}`;
}

function scripted(base: string, lower = "", upper = ""): string {
  return base + (lower && `_${grouped(lower)}`) + (upper && raise(upper));
}

function root(radicand: string, degree = ""): string {
  return `${degree && raise(degree)}√${grouped(radicand)}`;
}

/** Office's own markup for equations. */
function officeMath(element: Element | undefined): string {
  if (!element) return "";
  const part = (name: string): string => officeMath(childOf(element, name)).trim();
  const setting = (name: string, usual: string): string =>
    childOf(element, `${element.name}Pr`, name)?.attributes.val ?? usual;
  const all = (name: string, between: string): string => childrenOf(element, name).map(officeMath).join(between);
  switch (element.name) {
    case "t":
      return textWithin(element);
    case "del":
      return "";
    case "f":
      return fraction(part("num"), part("den"));
    case "sSup":
    case "sSub":
    case "sSubSup":
      return scripted(part("e"), part("sub"), part("sup"));
    case "limLow":
      return scripted(part("e"), part("lim"));
    case "rad":
      return root(part("e"), part("deg"));
    case "nary":
      return `${scripted(setting("chr", "∫"), part("sub"), part("sup"))} ${part("e")}`;
    case "func":
      return `${part("fName")} ${part("e")}`;
    case "d":
      return setting("begChr", "(") + all("e", setting("sepChr", "|")) + setting("endChr", ")");
    case "m":
      return `[${all("mr", "; ")}]`;
    case "mr":
      return all("e", ", ");
    case "eqArr":
      return all("e", "; ");
    default:
      return childrenOf(element).map(officeMath).join("");
  }
}

function mathMl(element: Element): string {
  if (element.name.startsWith("annotation") || element.name === "mphantom") return "";
  const terms = childrenOf(element).map(mathMl);
  const [first = "", second = "", third = ""] = terms.map((term) => term.trim());
  switch (element.name) {
    case "mfrac":
      return fraction(first, second);
    case "msup":
      return scripted(first, "", second);
    case "msub":
    case "munder":
    case "msubsup":
    case "munderover":
      return scripted(first, second, third);
    case "msqrt":
      return root(terms.join(""));
    case "mroot":
      return root(first, second);
    case "mfenced":
      return `(${terms.join(", ")})`;
    case "mtable":
      return terms.join("; ");
    case "mtr":
      return terms.join(" ");
    default:
      return terms.length > 0
        ? terms.join("")
        : textWithin(element)
            .trim()
            .replace(/[\u2061-\u2064]/g, "");
  }
}

/** An equation (`oMath` in Office files, `math` elsewhere) on one line, as in 2/3 or x² + √y. */
export function equationSpan(equation: Element): StyledSpan {
  return { text: equation.name === "math" ? mathMl(equation) : officeMath(equation) };
}

/** What an EQ field shows: older Word files write ruby and fractions so. */
export function equationField(instruction: string): string | undefined {
  const code = /^\s*EQ\s(.*)$/is.exec(instruction)?.[1];
  if (code === undefined) return undefined;
  const rubyBase = /\\s\\(?:up|do)\s*\d+\([^()]*\)[,;](.*)\)/s.exec(code)?.[1];
  if (rubyBase !== undefined) return rubyBase;
  return code
    .replace(/\\f\s*\(([^(),;]*)[,;]([^()]*)\)/gi, (_, above: string, below: string) => fraction(above, below))
    .replace(/\\\*\s*(?:"[^"]*"|\S+)|\\[a-z]+\s*\d*/gi, "")
    .trim();
}
