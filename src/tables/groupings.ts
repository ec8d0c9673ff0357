// Labels that stand for several others, known by their names.

export const TOTAL_ROW = /^(合計|総計|総数|計|全国|全体|total|grand total|all|world|insgesamt)$/i;

/** How international statistics name their groups of countries. */
const COUNTRY_GROUP =
  /\b(income|IDA|IBRD|OECD|dividend|countries|states$|situations|members|Euro area|European Union|Arab World|Sub-Saharan|Asia|Europe|(North|Latin) America|Middle East|not classified)\b/;
const PREFECTURE = /[都道府県]$/;
const FEWEST_COUNTRIES = 30;
const FEWEST_PREFECTURES = 40;

let countries: Map<string, string> | undefined;

/** A country's Japanese name for its English one, and the reverse. */
export function otherNameOf(country: string): string | undefined {
  if (!countries) {
    const [en, ja] = ["en", "ja"].map((lang) => new Intl.DisplayNames(lang, { type: "region", fallback: "none" }));
    const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
    countries = new Map();
    for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
      const [english, japanese] = [en?.of(code), ja?.of(code)];
      if (english && japanese) countries.set(english, japanese.replace(/合衆国$/, "")).set(japanese, english);
    }
  }
  return countries.get(country);
}

/** Among a column's different values, the groups of countries, or whatever is no prefecture among prefectures. */
export function regionsAmong(values: readonly string[]): string[] {
  const others = values.filter((value) => !PREFECTURE.test(value));
  if (values.length - others.length >= Math.max(FEWEST_PREFECTURES, values.length * 0.8)) return others;
  const groups = values.filter((value) => COUNTRY_GROUP.test(value));
  return groups.length > 0 && values.filter(otherNameOf).length >= FEWEST_COUNTRIES ? groups : [];
}
