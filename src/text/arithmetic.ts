import { type Numeral, readNumeral } from "./numerals.ts";
import { foldWidth } from "./width.ts";

/** An expression that cannot be computed. The message says why. */
export class ArithmeticError extends Error {
  override readonly name = "ArithmeticError";
}

/** A number as an expression writes it. */
export interface WrittenOperand extends Numeral {
  text: string;
  percent: boolean;
}

export interface Calculation {
  value: number;
  /** The value in plain digits: in full where it ends, else to 15 significant digits. */
  text: string;
  operands: WrittenOperand[];
}

interface Fraction {
  top: bigint;
  bottom: bigint;
}

const LONGEST_EXPRESSION = 2000;
const MOST_DIGITS = 2000;
const DEEPEST = 100;
const SIGNIFICANT_DIGITS = 15;
const OPERATORS: Record<string, string> = { "×": "*", "÷": "/", "–": "-", "▲": "-", "△": "-", "**": "^" };

const abs = (value: bigint): bigint => (value < 0n ? -value : value);
const lengthOf = ({ top, bottom }: Fraction): number => Math.max(String(top).length, String(bottom).length);

function fraction(top: bigint, bottom: bigint): Fraction {
  if (bottom === 0n) throw new ArithmeticError("Division by zero");
  if (lengthOf({ top, bottom }) > MOST_DIGITS) throw new ArithmeticError("The result has too many digits");
  let [divisor, rest] = [abs(top), abs(bottom)];
  while (rest > 0n) [divisor, rest] = [rest, divisor % rest];
  if (bottom < 0n) divisor = -divisor;
  return { top: top / divisor, bottom: bottom / divisor };
}

function fromDecimal(digits: bigint, exponent: number): Fraction {
  const power = 10n ** BigInt(Math.abs(exponent));
  return exponent < 0 ? fraction(digits, power) : fraction(digits * power, 1n);
}

/** Plain digits, rounded half up. */
function written({ top, bottom }: Fraction, places: number): string {
  const digits = String((abs(top) * 10n ** BigInt(places) * 2n + bottom) / (2n * bottom)).padStart(places + 1, "0");
  const point = digits.length - places;
  const decimals = digits.slice(point).replace(/0+$/, "");
  return `${top < 0n ? "-" : ""}${digits.slice(0, point)}${decimals && `.${decimals}`}`;
}

function describe(value: Fraction): string {
  const ends = (value.top * 10n ** 40n) % value.bottom === 0n;
  const magnitude = String(abs(value.top)).length - String(value.bottom).length;
  return written(value, ends ? 40 : Math.max(2, SIGNIFICANT_DIGITS - magnitude));
}

/** A recursive-descent parser that computes as it reads. */
class Parser {
  readonly operands: WrittenOperand[] = [];
  private readonly text: string;
  private at = 0;
  private depth = 0;

  constructor(text: string) {
    this.text = text;
  }

  whole(): Fraction {
    const value = this.sum();
    this.take("");
    if (this.at < this.text.length) throw this.unexpected();
    return value;
  }

  private unexpected(): ArithmeticError {
    const rest = this.text.slice(this.at, this.at + 12);
    return new ArithmeticError(
      rest ? `Unexpected "${rest}": use numbers, + - * / ^ and brackets` : "The expression ends too soon",
    );
  }

  /** Skips spaces, then reads one of `signs` if it comes next. */
  private take(signs: string): string | undefined {
    while (/\s/.test(this.text[this.at] ?? "")) this.at++;
    const next = this.text.startsWith("**", this.at) ? "**" : (this.text[this.at] ?? " ");
    const sign = OPERATORS[next] ?? next;
    if (!signs.includes(sign)) return undefined;
    this.at += next.length;
    return sign;
  }

  private sum(): Fraction {
    let left = this.product();
    for (let sign = this.take("+-"); sign; sign = this.take("+-")) {
      const { top, bottom } = this.product();
      left = fraction(left.top * bottom + (sign === "+" ? top : -top) * left.bottom, left.bottom * bottom);
    }
    return left;
  }

  private product(): Fraction {
    let left = this.signed();
    for (let sign = this.take("*/"); sign; sign = this.take("*/")) {
      const { top, bottom } = this.signed();
      left =
        sign === "*" ? fraction(left.top * top, left.bottom * bottom) : fraction(left.top * bottom, left.bottom * top);
    }
    return left;
  }

  private signed(): Fraction {
    if (++this.depth > DEEPEST) throw new ArithmeticError("The expression is nested too deeply");
    const sign = this.take("+-");
    const { top, bottom } = sign ? this.signed() : this.power();
    this.depth--;
    return { top: sign === "-" ? -top : top, bottom };
  }

  private power(): Fraction {
    const base = this.atom();
    if (!this.take("^")) return base;
    const exponent = this.signed();
    if (exponent.bottom !== 1n) return this.root(base, exponent);
    const times = abs(exponent.top);
    if (BigInt(lengthOf(base)) * times > MOST_DIGITS) throw new ArithmeticError("The result has too many digits");
    const [top, bottom] = [base.top ** times, base.bottom ** times];
    return exponent.top < 0n ? fraction(bottom, top) : fraction(top, bottom);
  }

  private root(base: Fraction, exponent: Fraction): Fraction {
    const value = Number(describe(base)) ** Number(describe(exponent));
    if (!Number.isFinite(value)) throw new ArithmeticError("The power has no real, finite value");
    const [digits = "", power] = value.toExponential(SIGNIFICANT_DIGITS - 1).split("e");
    return fromDecimal(BigInt(digits.replace(".", "")), Number(power) - SIGNIFICANT_DIGITS + 1);
  }

  private atom(): Fraction {
    if (this.take("(")) {
      const value = this.sum();
      if (!this.take(")")) throw this.unexpected();
      return value;
    }
    this.take("約$¥€£");
    const numeral = readNumeral(this.text, this.at);
    if (!numeral) throw this.unexpected();
    this.at = numeral.end;
    const percent = this.take("%") !== undefined;
    this.operands.push({
      ...numeral,
      percent,
      text: this.text.slice(numeral.start, numeral.end) + (percent ? "%" : ""),
    });
    return fromDecimal(numeral.digits, numeral.exponent - (percent ? 2 : 0));
  }
}

/**
 * Computes + − × ÷, powers and brackets in exact fractions, over numbers in any spelling: 1,400万 + 830万.
 * 8% is 0.08. Only a fractional power is rounded. Throws an ArithmeticError.
 */
export function calculate(expression: string): Calculation {
  if (expression.length > LONGEST_EXPRESSION) throw new ArithmeticError("The expression is too long");
  const parser = new Parser(foldWidth(expression));
  const text = describe(parser.whole());
  return { value: Number(text), text, operands: parser.operands };
}
