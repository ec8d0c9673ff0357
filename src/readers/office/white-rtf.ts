// Marks the white text of an RTF file as hidden, where nothing is shaded behind it.

/** A control word with its number, an escaped sign, or a brace. */
const CONTROL = /\\([a-zA-Z]+)(-?\d+)? ?|\\.|[{}]/gs;
/** A page's colour, a shape behind the text, or the shading of whole rows, none of which is followed here. */
const BACKDROP = /\\background\b|\\shpfblwtxt1|\\trcbpat[1-9]/;
const SHADING = { character: ["highlight", "cb", "chcbpat", "chshdng"], paragraph: ["cbpat", "shading"] };
const FOLLOWED = new Set(["v", "cf", "intbl", "itap", ...SHADING.character, ...SHADING.paragraph]);
const CELL_SHADING = ["clcbpat", "clshdng"];
/** Groups whose text is not written straight on the page or in a cell of the current row. */
const ELSEWHERE = ["stylesheet", "listtable", "shp", "nesttableprops"];

/** The number of each control word that is followed, which a group inherits. `written` is 1 after a \v in the result. */
type Settings = Record<string, number>;

export function withWhiteHidden(rtf: string): string {
  const colours = /\{\\colortbl([^}]*)/.exec(rtf)?.[1]?.split(";") ?? [];
  const whites = colours.flatMap((colour, at) => (colour.includes("red255\\green255\\blue255") ? at : []));
  if (whites.length === 0 || BACKDROP.test(rtf)) return rtf;
  const outer: Settings[] = [];
  let [settings, cell]: [Settings, number] = [{}, 0];
  /** Whether each cell of the row is shaded. The last is the one that is being defined. */
  let cells = [false];

  const shades = (word: string, value = settings[word] ?? 0): boolean =>
    value > 0 && (/shdng|shading/.test(word) || !whites.includes(value));
  const reset = (...words: string[]): Settings => ({
    ...settings,
    ...Object.fromEntries(words.map((word) => [word, 0])),
  });

  function isHidden(): boolean {
    if (settings.v || !whites.includes(settings.cf ?? -1)) return Boolean(settings.v);
    if (settings.elsewhere || (settings.itap ?? 0) > 1 || (settings.intbl && cells[cell] !== false)) return false;
    return ![...SHADING.character, ...SHADING.paragraph].some((word) => shades(word));
  }

  function apply(word: string, value: number): void {
    if (word === "plain") settings = reset("v", "cf", ...SHADING.character);
    else if (word === "pard") settings = reset("intbl", "itap", ...SHADING.paragraph);
    else if (word === "trowd") cells = [false];
    else if (word === "cellx") cells.push(false);
    else if (word === "cell" || word === "row") cell = word === "cell" ? cell + 1 : 0;
    else if (CELL_SHADING.includes(word)) cells[cells.length - 1] ||= shades(word, value);
    else if (ELSEWHERE.includes(word)) settings.elsewhere = 1;
    else if (FOLLOWED.has(word)) settings[word] = value;
  }

  return rtf.replace(CONTROL, (token, word?: string, number = "1") => {
    if (token === "{") outer.push({ ...settings });
    if (token === "}") settings = outer.pop() ?? {};
    if (!word) return token;
    apply(word, Number(number));
    const hides = isHidden();
    const wouldHide = word === "v" || word === "plain" ? settings.v : settings.written;
    settings.written = Number(hides);
    return hides === Boolean(wouldHide) ? token : `${token}\\v${hides ? "" : 0} `;
  });
}
