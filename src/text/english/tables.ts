// What English tables call their rows and columns. German words stand here too, as exports often mix the two.
import { wordsIn } from "../pattern.ts";

/** Labels of a row that stands for all of the others. */
export const GRAND_TOTALS = [
  ...["total", "totals", "grand total", "overall", "overall total", "sum", "all", "world", "nationwide", "both sexes"],
  ...["all ages", "all regions", "all countries", "all industries", "all items", "all categories", "all products"],
  ...["insgesamt", "zusammen", "gesamt", "summe"],
];
export const SUBTOTALS = ["subtotal", "sub-total", "sub total", "subtotals", "zwischensumme"];
/** A group's name and one of these label its subtotal: "North total". */
export const TOTAL_ENDINGS = ["total", "subtotal"];
/** The commonest of all these, as they are written. */
export const COMMON_TOTALS = ["Total", "TOTAL", "Subtotal", "Grand Total"];
export const AVERAGES = ["average", "overall average", "national average"];

/** How international statistics name their groups of countries. */
export const COUNTRY_GROUPS = [
  ...[
    "income",
    "IDA",
    "IBRD",
    "OECD",
    "dividend",
    "countries",
    "small states",
    "Small states",
    "situations",
    "members",
  ],
  ...["Euro area", "European Union", "Arab World", "Sub-Saharan", "Asia", "Europe", "North America", "Latin America"],
  ...["Middle East", "not classified"],
];

/** Whole names of columns whose numbers are parts of a date. */
export const PERIOD_NAMES = {
  year: ["year", "yr", "fy", "fiscal year", "financial year", "calendar year", "jahr"],
  half: ["half"],
  quarter: ["quarter", "qtr", "quartal"],
  month: ["month", "monat"],
  day: ["day"],
  other: ["week", "weekday", "hour", "minute"],
};

/** Last words in the names of columns whose numbers name things. */
export const IDENTIFIERS = wordsIn("id code no # rank zip postcode phone version ver release sku isbn");
export const CLASSES = wordsIn("class pclass grade tier type category group cluster decile quartile quintile");
/** Last words in the names of columns whose labels each head several rows. */
export const GROUPS = wordsIn("region area continent division department sector segment category group");
/** In the name of a column of dotted numbers, these say that 1.10 is not 1.1. */
export const NUMBERINGS = wordsIn("version ver release build firmware section clause chapter code");

/** Words in the name of a column that say what kind of thing it measures. */
export const MEASURED = {
  ratio: wordsIn("ratio share percent percentage pct index score yoy growth rate"),
  count:
    wordsIn(`count number quantity qty units customers clients employees staff headcount workers members users visitors
    orders transactions stores branches shops people persons population households passengers students`),
  money:
    wordsIn(`sales revenue revenues income profit profits loss cost costs expense expenses spending budget amount price
    value assets liabilities debt earnings tax taxes wages salary salaries fees payments`),
  other: wordsIn("age days hours years tenure area weight"),
};

/** How a remark above or below a table starts. */
export const REMARK_WORDS = [
  "note",
  "notes",
  "footnote",
  "footnotes",
  "source",
  "sources",
  "quelle",
  "copyright",
  "generated",
  "exported",
  "end of",
];
/** In a cell, these stand for a value that is not known yet. */
export const STAND_INS = ["inf", "pending", "tba", "tbd", "unknown", "missing"];
/** What statistics offices list of each series, between its name and its figures. */
export const SERIES_FACTS = [
  "code",
  "idBank",
  "weight",
  "updated",
  "publication",
  "mise à jour",
  "période",
  "unit",
  "source",
  "release",
  "frequency",
  "notes",
];

function inEitherCase(...words: string[]): string[] {
  return words.flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1)]);
}

/** Units that are words, by what they measure, misspellings included. */
export const UNITS = {
  money: [
    ...inEitherCase("yen", "euro", "euros"),
    ...inEitherCase("dollars").flatMap((dollars) => [dollars, `US ${dollars}`, `U.S. ${dollars}`]),
  ],
  count: [...inEitherCase("persons", "people", "units"), "Anzahl"],
  ratio: [...inEitherCase("percent", "per cent", "percentage points"), "Prozent"],
  other: [...inEitherCase("tons", "tonnes", "tonns", "tones"), "years", "days", "hours", "minutes", "seconds"],
};
export const SCALES = [
  ...inEitherCase("thousand", "million", "billion", "trillion").flatMap((scale) => [scale, `${scale}s`]),
  ...["Mio", "Mio.", "Mill", "Mill.", "Mrd", "Mrd.", "bn", "mn"],
];
