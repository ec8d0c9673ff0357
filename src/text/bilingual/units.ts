// Units of measurement: what each measures, its size, and how the two languages spell it.

/** Currencies that are known by their code alone. */
export const CURRENCY_CODES =
  "SEK NOK DKK PLN CZK HUF TRY RUB HKD SGD NZD TWD THB IDR MYR VND BRL MXN ZAR AED SAR".split(" ");

/** Dimension, size in its base unit, spellings. A lower-case word of four letters or more may take a plural. */
export const UNITS: [dimensions: string, factor: number, spellings: string][] = [
  ["percent", 1, "%|percent|per cent|pct|パーセント"],
  ["point", 1, "percentage point|percent point|point|pp|pt|pts|ppt|ポイント|%ポイント|%pt|パーセントポイント"],
  ["point", 0.01, "basis point|bp|bps"],
  ["dollar", 1, "$|US$|USD|dollar|US dollar|U.S. dollar|ドル|米ドル"],
  ["dollar", 0.01, "cent|セント"],
  ["yen", 1, "¥|JPY|yen|円"],
  ["euro", 1, "€|EUR|euro|ユーロ"],
  ["sterling", 1, "£|GBP|pounds sterling"],
  ["sterling mass", 0.45359237, "pound|ポンド"],
  ["yuan", 1, "CNY|RMB|yuan|元|人民元"],
  ["won", 1, "₩|KRW|ウォン"],
  ["rupee", 1, "₹|INR|Rs|rupee|ルピー"],
  ["franc", 1, "CHF|franc|フラン"],
  ["Australian dollar", 1, "A$|AU$|AUD|Australian dollar|豪ドル"],
  ["Canadian dollar", 1, "C$|CA$|CAD|Canadian dollar|カナダドル"],
  ...CURRENCY_CODES.map((code): [string, number, string] => [code, 1, code]),
  ["length", 1e-9, "nm|nanometre|nanometer|ナノメートル"],
  ["length", 1e-6, "μm|µm|micrometre|micrometer|micron|マイクロメートル"],
  ["length", 0.001, "mm|millimetre|millimeter|ミリメートル|ミリ"],
  ["length", 0.01, "cm|centimetre|centimeter|センチメートル|センチ|㎝"],
  ["length", 1, "m|metre|meter|メートル"],
  ["length", 1000, "km|kilometre|kilometer|キロメートル|㎞"],
  ["length", 0.0254, "inch|インチ"],
  ["length", 0.3048, "ft|foot|feet|フィート"],
  ["length", 0.9144, "yd|yard|ヤード"],
  ["length", 1609.344, "mi|mile|マイル"],
  ["length mass", 1000, "キロ"],
  ["mass", 1e-6, "μg|µg|mcg|microgram"],
  ["mass", 0.001, "mg|milligram|ミリグラム"],
  ["mass", 1, "g|gram|グラム"],
  ["mass", 1000, "kg|kilo|kilogram|キログラム|㎏"],
  ["mass", 1e6, "t|ton|tons|tonne|metric ton|トン"],
  ["mass", 1e9, "kt|kiloton|kilotonne"],
  ["mass", 1e12, "Mt|megaton|megatonne"],
  ["mass", 1e15, "Gt|gigaton|gigatonne"],
  ["mass", 453.59237, "lb|lbs"],
  ["mass", 28.349523, "oz|ounce|オンス"],
  ["area", 1, "m2|m²|㎡|sq m|square metre|square meter|平方メートル|平米"],
  ["area", 1e6, "km2|km²|㎢|sq km|square km|square kilometre|square kilometer|平方キロメートル|平方キロ"],
  ["area", 1e4, "ha|hectare|ヘクタール"],
  ["area", 4046.856, "acre|エーカー"],
  ["area", 0.092903, "sq ft|square feet|square foot|square-foot"],
  ["area", 2589988, "sq mi|square mile"],
  ["area", 3.305785, "坪"],
  ["volume", 0.001, "ml|mL|cc|millilitre|milliliter|ミリリットル"],
  ["volume", 1, "L|litre|liter|リットル"],
  ["volume", 1000, "m3|m³|kL|cubic metre|cubic meter|立方メートル|キロリットル"],
  ["volume", 3.785412, "gallon|ガロン"],
  ["speed", 1, "km/h|kph|kilometres per hour|kilometers per hour"],
  ["speed", 1.609344, "mph|miles per hour|miles an hour"],
  ["speed", 3.6, "m/s"],
  ["time", 0.001, "ms|millisecond|ミリ秒"],
  ["time", 1, "sec|secs|second|秒"],
  ["time", 60, "min|mins|minute|分|分間"],
  ["time", 3600, "h|hr|hrs|hour|時間"],
  ["time", 86400, "day|days|日|日間"],
  ["time", 604800, "week|週|週間"],
  ["months", 1, "month|か月|カ月|ヶ月|ヵ月|ケ月|箇月"],
  ["months", 12, "yr|yrs|year|年|年間|歳|才|周年"],
  ["months", 120, "decade"],
  ["celsius", 1, "°C|° C|℃|degrees Celsius|degrees C"],
  ["fahrenheit", 1, "°F|° F|F|℉|degrees Fahrenheit|degrees F"],
  ["celsius fahrenheit", 1, "°|degree"],
  ["celsius occasions", 1, "度"],
  ["times", 1, "fold|x|×|倍"],
  ["occasions", 1, "回"],
  ["times occasions", 1, "times"],
  ...prefixed("power", "W", "watt", "ワット"),
  ...prefixed("energy", "Wh", "watt-hour", "ワット時"),
  ...prefixed("frequency", "Hz", "hertz", "ヘルツ"),
  ...prefixed("data", "B", "byte", "バイト").slice(1),
];

function prefixed(dimension: string, symbol: string, word: string, kana: string): [string, number, string][] {
  return ["  ", "k kilo キロ", "M mega メガ", "G giga ギガ", "T tera テラ", "P peta ペタ"].map((prefixes, index) => {
    const [short, long, japanese] = prefixes.split(" ");
    return [dimension, 1000 ** index, `${short}${symbol}|${long}${word}|${japanese}${kana}`];
  });
}

/** English nouns, by the Japanese counter that they take. */
export const NOUNS_BY_COUNTER = {
  人: "people passengers employees workers residents visitors students patients respondents children adults",
  台: "cars vehicles trucks buses",
  社: "companies firms",
  世帯: "households",
  店: "stores shops",
  校: "schools",
};
