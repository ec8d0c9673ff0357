import fc from "fast-check";
import { expect, test } from "vitest";
import { evidenceOf, rule, statusOf, statusOnceRead } from "../../test/support/verify.ts";
import { parseDate } from "../text/dates.ts";
import { parseNumber } from "../text/numbers.ts";
import { applyCalculations } from "./derived/calculations.ts";
import { stripCitations } from "./statements/citations.ts";
import { splitStatements } from "./statements/statements.ts";
import { verifyStatement } from "./verify.ts";

const SEEDED = { seed: 20240401, numRuns: 300 };
const ONES =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split(
    " ",
  );
const TENS = "  twenty thirty forty fifty sixty seventy eighty ninety".split(" ");

function inGroups(value, scales, write, separator = "") {
  const groups = scales.map(([size, word], index) => [
    Math.floor((value % (scales[index - 1]?.[0] ?? Infinity)) / size),
    word,
  ]);
  return groups
    .filter(([count]) => count > 0)
    .map(([count, word]) => write(count, word))
    .join(separator);
}

function inWords(value) {
  if (value < 20) return ONES[value];
  if (value < 100) return TENS[Math.floor(value / 10)] + (value % 10 ? `-${ONES[value % 10]}` : "");
  const scales = [
    [1e12, " trillion"],
    [1e9, " billion"],
    [1e6, " million"],
    [1e3, " thousand"],
    [100, " hundred"],
    [1, ""],
  ];
  return inGroups(value, scales, (count, word) => inWords(count) + word, " ");
}

const MYRIADS = [
  [1e12, "兆"],
  [1e8, "億"],
  [1e4, "万"],
  [1, ""],
];
const underMyriad = (value) =>
  inGroups(
    value,
    [
      [1000, "千"],
      [100, "百"],
      [10, "十"],
      [1, ""],
    ],
    (count, word) => (count === 1 && word ? "" : "〇一二三四五六七八九"[count]) + word,
  );
const scaled = (value, places) =>
  String(value)
    .padStart(places + 1, "0")
    .replace(new RegExp(`(\\d{${places}})$`), ".$1");

const SPELLINGS = [
  (value) => `${value}`,
  (value) => value.toLocaleString("en"),
  (value) => value.toLocaleString("en").replace(/./g, (char) => String.fromCharCode(char.charCodeAt(0) + 0xfee0)),
  (value) => inGroups(value, MYRIADS, (count, word) => count.toLocaleString("en") + word),
  (value) => inGroups(value, MYRIADS, (count, word) => underMyriad(count) + word),
  (value) => `${scaled(value, 4)}万`,
  (value) => `${scaled(value, 6)} million`,
  (value) => `${scaled(value, 9)}bn`,
  inWords,
];
const spelling = fc.constantFrom(...SPELLINGS);
const sentence = fc.constantFrom(
  (figure) => `The bridge cost ${figure} yen.`,
  (figure) => `橋の建設費は${figure}円だった。`,
);
// A last digit of zero would make a changed figure a fair rounding.
const value = fc
  .integer({ min: 2, max: 13 })
  .chain((length) => fc.stringMatching(new RegExp(`^[1-9][0-9]{${length - 2}}[1-9]$`)))
  .map(Number);

test("a figure in any spelling matches itself in any other", () => {
  fc.assert(
    fc.property(value, spelling, spelling, sentence, (amount, claimed, stated, say) => {
      expect(statusOf(say(claimed(amount)), say(stated(amount)))).toBe("supported");
    }),
    SEEDED,
  );
});

test("a changed digit never matches", () => {
  fc.assert(
    fc.property(
      value,
      fc.nat(),
      fc.integer({ min: 1, max: 9 }),
      spelling,
      spelling,
      sentence,
      (amount, place, digit, claimed, stated, say) => {
        const changed = Number([...String(amount)].with(place % String(amount).length, String(digit)).join(""));
        fc.pre(changed !== amount);
        expect(statusOf(say(claimed(changed)), say(stated(amount)))).toMatch(/^unsupported/);
      },
    ),
    SEEDED,
  );
});

test("a changed scale never matches", () => {
  fc.assert(
    fc.property(
      value,
      fc.constantFrom(10, 100, 1e3, 1e4),
      fc.boolean(),
      spelling,
      spelling,
      sentence,
      (amount, factor, isLarger, claimed, stated, say) => {
        fc.pre(amount * factor < 1e15);
        const [one, other] = isLarger ? [amount * factor, amount] : [amount, amount * factor];
        expect(statusOf(say(claimed(one)), say(stated(other)))).toMatch(/^unsupported/);
      },
    ),
    SEEDED,
  );
});

test("a date in any spelling matches itself, and the next day does not", () => {
  const inZone = (locale, options) => new Intl.DateTimeFormat(locale, { timeZone: "UTC", ...options }).format;
  const spellings = fc.constantFrom(
    (date) => date.toISOString().slice(0, 10),
    ...["en-US", "en-GB", "ja-JP", "ja-JP-u-ca-japanese"].map((locale) => inZone(locale, { dateStyle: "long" })),
    ...["en-US", "ja-JP", "de-DE"].map((locale) => inZone(locale, { dateStyle: "medium" })),
  );
  const day = (number) => new Date(number * 86_400_000);
  fc.assert(
    fc.property(fc.integer({ min: -15_000, max: 25_000 }), spellings, spellings, (number, claimed, stated) => {
      const source = `The bridge opened on ${stated(day(number))} to traffic.`;
      expect(parseDate(claimed(day(number)))?.iso).toBe(day(number).toISOString().slice(0, 10));
      expect(statusOnceRead(`The bridge opened on ${claimed(day(number))}.`, source)).toBe("supported");
      expect(statusOf(`The bridge opened on ${claimed(day(number + 1))}.`, source)).toMatch(/^unsupported/);
    }),
    SEEDED,
  );
});

const PIECES = [
  ..."17,.:%-–$万十年月割▲()[]「」\"'*|#`<>\\^ \n。、はの",
  "2024",
  "[E1]",
  "{{=",
  "}}",
  "one ",
  "May ",
  "not ",
  "A ",
  "from ",
  "rose ",
  "highest ",
  "respectively ",
  "http://a.test/",
  "|-|\n",
  "&amp;",
  "😀",
];

test("any text gets a ruling whose spans and quotes are real", () => {
  const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, (markdown, source) => {
      const statements = splitStatements(markdown);
      const offsets = [0, ...statements.flatMap(({ span }) => span), markdown.length];
      expect(offsets).toEqual(offsets.toSorted((a, b) => a - b));
      for (const { quote } of statements.length > 0 ? rule(markdown, source).quotes : [])
        expect(source).toContain(quote);
    }),
    { ...SEEDED, numRuns: 1000 },
  );
});

// At this length a quadratic pattern takes minutes, so the test's own time limit finds it.
test.each([
  "1",
  "1,",
  "1.",
  "1 ",
  "十",
  "1万",
  "one ",
  "A ",
  "a-",
  "「",
  '"',
  "(",
  "[E1",
  "{{=",
  " ",
  "|",
  "2024年",
  "not ",
  "の1人は",
  "http://",
])("a long run of %j makes no pattern run away", (piece) => {
  const run = `x ${piece.repeat(60_000 / piece.length)} x`;
  const statement = { text: run, span: [0, run.length], form: "sentence", cites: [], links: [], context: "" };
  expect([parseNumber(run), parseDate(run)]).toEqual([undefined, undefined]);
  expect(applyCalculations(stripCitations(run)).calculations).toEqual([]);
  expect(rule("The ferry carried 77 cars.", run).status).toBe("unsupported");
  expect(verifyStatement(statement, { evidence: [evidenceOf(`y ${run}`)], input: "", lang: "en" }).kind).toBeDefined();
});
