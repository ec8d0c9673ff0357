import { type DateInText, scanDates } from "../../text/dates.ts";
import { byStart, masked, type Period } from "./figure.ts";
import { counterAtStart, unitAtStart } from "./units.ts";

type Parts = Partial<Period>;
/** A pattern, and the periods that a match of it states, given the words on either side. */
type Spelling = [RegExp, (match: RegExpMatchArray, before: string, after: string) => Parts[]];

const MONTHS = "January February March April May June July August September October November December".split(" ");
const ORDINALS = ["first", "second", "third", "fourth"];
const YEAR = "(?<![\\w$¥€£]|\\d[.,])(?:1\\d{3}|20\\d\\d|2100)(?!\\d|[.,]\\d)";
const SCALED = /^ ?(?:[千万億兆百](?![葉貨博])|thousand|[mb]illion)/;
const LEADS_TO_A_YEAR =
  /(?:^|[(.,;:]|\b(?:in|since|by|from|until|through|during|of|to|and|for|the|its|their|his|her|a|fiscal|year|early|late|mid|\w+'s))[ -]?$/i;
const BASELINE_BEFORE = /(?:compared (?:with|to)|than(?: in)?|versus|vs\.?|(?:up|down|%|percent) (?:from|on|over)) $/i;
const BASELINE_AFTER = /^度?(?:比|[とに]比[べ較]|より|対比| ?= ?10)/;
/** Plurals that a year dates and does not count: "2024 sales". */
const DATED_PLURAL = /^ (?:sales|revenues|earnings|profits|costs|prices|exports|imports|results|figures|levels)\b/;

function yearAlone(written: string, before: string, after: string): Parts[] {
  const year = Number(written);
  if (after.startsWith("年")) return /^年(?:間|前|以上)/.test(after) && year < 1900 ? [] : [{ year }];
  const measured = SCALED.test(after) || counterAtStart(after) || unitAtStart(after.replace(/^[ -]/, ""));
  const counted = /^ (?:[a-z]{3,}s|people)\b/.test(after) && !DATED_PLURAL.test(after) && !LEADS_TO_A_YEAR.test(before);
  const unlikely = year < 1500 && !/\b(?:in|since|until|year) $/i.test(before);
  return (measured && !/\b(?:in|since) $/i.test(before)) || counted || unlikely ? [] : [{ year, bare: true }];
}

/** 2019–21 is two years, and 2024-03 a month. */
function yearAndTwoDigits(year: number, digits: number): Parts[] {
  const later = year - (year % 100) + digits + (year % 100 > 90 && digits < 10 ? 100 : 0);
  const isMonth = digits >= 1 && digits <= 12;
  if (later > year && (later === year + 1 || !isMonth)) return [{ year }, { year: later, firmness: "soft" }];
  return isMonth ? [{ year, month: digits }] : [];
}

function monthAlone(name: string, before: string, after: string): Parts[] {
  const isName = /^ [A-Z][a-z]/.test(after) || /[a-z] [A-Z][a-z]+ $/.test(before);
  const isDated = /\b(?:in|of|since|by|from|to|until|and|for|last|this|next|early|late|mid|between)[ -]$/i.test(before);
  const isPlain = !isName && (name !== "May" || !after.trim() || /^[:;|]/.test(after));
  return isDated || isPlain ? [{ month: MONTHS.indexOf(name) + 1 }] : [];
}

const SPELLINGS: Spelling[] = [
  [/\bFY ?'?(\d{4}|\d\d)\b/g, ([, year = ""]) => [{ year: Number(year.padStart(4, "20")) }]],
  [
    /\bQ([1-4])\b|\b([1-4])Q\b|第([1-4一二三四])四半期|\b(first|second|third|fourth|[1-4](?:st|nd|rd|th))[ -]quarter\b/gi,
    (match) => {
      const written = (match[1] ?? match[2] ?? match[3] ?? match[4] ?? "").toLowerCase();
      const place = Math.max(ORDINALS.indexOf(written), "一二三四".indexOf(written));
      return [{ quarter: place < 0 ? Number.parseInt(written, 10) : place + 1 }];
    },
  ],
  [
    /(?<!\d)((?:1\d|20)\d0)(?:'?s\b|年代)/g,
    ([, year]) => [{ year: Number(year), lastYear: Number(year) + (Number(year) % 100 === 0 ? 99 : 9) }],
  ],
  [
    new RegExp(`(${YEAR})[-–/~〜](\\d\\d)(?![\\d%]|[.,]\\d)`, "g"),
    ([, year, digits]) => yearAndTwoDigits(Number(year), Number(digits)),
  ],
  [
    new RegExp(`(?:${YEAR}|[一二][〇一二三四五六七八九]{3}(?=年))`, "g"),
    ([year], before, after) =>
      yearAlone(
        year.replace(/\D/g, (kanji) => String("〇一二三四五六七八九".indexOf(kanji))),
        before,
        after,
      ),
  ],
  [new RegExp(`\\b(?:${MONTHS.join("|")})\\b`, "g"), ([name], before, after) => monthAlone(name, before, after)],
];

/** "March 6–9, 2025" and "6–9 March" are two dates. */
function withOtherDay(text: string, date: DateInText): DateInText[] {
  if (date.day === undefined) return [date];
  const later =
    /^ ?(?:[-–~〜]|から|to|and|through) ?(\d\d?)(?:日|(?:st|nd|rd|th)?\b(?![:.,/]?\d| ?[A-Z月時%]| [a-z]{3,}s\b| people))(?:,? (\d{4})\b)?/.exec(
      text.slice(date.end, date.end + 16),
    );
  if (later && Number(later[1]) > date.day) {
    const year = later[2] ? Number(later[2]) : date.year;
    return [
      { ...date, year },
      {
        ...date,
        year,
        day: Number(later[1]),
        start: date.end + later[0].search(/\d/),
        end: date.end + later[0].length,
      },
    ];
  }
  const earlier = /(?<![\w:.,/-])(\d\d?)(?:st|nd|rd|th)? ?(?:[-–]|to|and) ?$/.exec(
    text.slice(Math.max(0, date.start - 10), date.start),
  );
  if (!earlier || Number(earlier[1]) >= date.day) return [date];
  return [{ ...date, day: Number(earlier[1]), start: date.start - earlier[0].length, end: date.start }, date];
}

/** Dates, years, quarters, decades and months in folded text, in order. */
export function scanPeriods(text: string): Period[] {
  const found: (Parts & { start: number; end: number })[] = scanDates(text).flatMap((date) => withOtherDay(text, date));
  for (const [pattern, read] of SPELLINGS) {
    const rest = masked(text, found.sort(byStart), "#");
    for (const match of rest.matchAll(pattern)) {
      const [start, end] = [match.index, match.index + match[0].length];
      const parts = read(match, text.slice(Math.max(0, start - 24), start), text.slice(end, end + 24));
      found.push(...parts.map((part) => ({ ...part, start, end })));
    }
  }
  return found.sort(byStart).map(({ start, end: reached, ...parts }) => {
    const end = reached + (/^年?度?/.exec(text.slice(reached, reached + 2))?.[0].length ?? 0);
    const baseline =
      BASELINE_BEFORE.test(text.slice(Math.max(0, start - 24), start)) || BASELINE_AFTER.test(text.slice(end, end + 5));
    return { kind: "period", firmness: "firm", text: text.slice(start, end), ...parts, start, end, baseline };
  });
}
