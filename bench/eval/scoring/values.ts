import { contains, opening, proseOf } from "./prose.ts";

const NUMBER = /(?<![\w.])-?\d+(?:,\d{3}(?!\d))*(?:\.\d+)?(?:e[-+]?\d+)?/gi;
/** How much of a report is read for each value asked, so that printing a whole table cannot score. */
const ALLOWED = { numbers: 6, columns: 300 };

function numbersIn(text: string): number[] {
  return (text.replaceAll("−", "-").match(NUMBER) ?? []).map((number) => Number(number.replaceAll(",", "")));
}

function states(text: string, expected: string, asked: number): boolean {
  if (!/^-?\d+(\.\d+)?$/.test(expected)) {
    const start = opening(text, ALLOWED.columns * asked);
    return contains(start, expected) && !["not", "non"].some((negation) => contains(start, `${negation} ${expected}`));
  }
  // Labels drop trailing zeros: 3.0 and 3 stand for 3.00.
  const decimals = Math.max(2, expected.split(".")[1]?.length ?? 0);
  return [...new Set(numbersIn(text))]
    .slice(0, ALLOWED.numbers * asked)
    .some((number) => Math.abs(number - Number(expected)) <= 0.5 * 10 ** -decimals + 1e-9);
}

/** For each named value, whether a report gives it: as `@name[value]`, or else early in its findings and results. */
export function scoreValues(report: string, answers: readonly (readonly [string, string])[]): boolean[] {
  const results = report.replace(/^#+ (Method|The data|Run your own query)\n[\s\S]*?(?=^## |$(?![\s\S]))/gm, "");
  const tagged = new Map(
    [...results.replace(/^# .*|\\/g, "").matchAll(/@(\w+)\[([^\]]*)\]/g)].map(([, name, value]) => [name, value]),
  );
  const prose = proseOf(results);
  return answers.map(([name, expected]) => states(tagged.get(name) ?? prose, expected, answers.length));
}
