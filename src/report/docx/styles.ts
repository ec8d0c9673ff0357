import {
  AlignmentType,
  BorderStyle,
  type ILevelsOptions,
  type IParagraphStyleOptions,
  type IStylesOptions,
  LevelFormat,
  LineRuleType,
} from "docx";

/** Lengths are in twentieths of a point, and font sizes in half points. */
export const A4 = { width: 11_906, height: 16_838 };
export const MARGIN = 1_418;
export const TEXT_WIDTH = A4.width - 2 * MARGIN;
export const INDENT = 400;

export const COLOURS = {
  ink: "22252A",
  quiet: "62666D",
  rule: "C9C6BD",
  shade: "F3F1EA",
  accent: "24558C",
  wrong: "B3261E",
};
export const RULE = { style: BorderStyle.SINGLE, size: 4, color: COLOURS.rule };

const SINGLE = { line: 240, lineRule: LineRuleType.AUTO };
const MONO = { ascii: "Consolas", hAnsi: "Consolas", eastAsia: "MS Gothic" };

/** Word comes with these fonts on Windows and macOS alike. */
export function stylesFor(lang: string, isJapanese: boolean): IStylesOptions {
  const family = (latin: string, japanese: string): Record<string, string> => {
    const western = isJapanese ? japanese : latin;
    return { ascii: western, hAnsi: western, cs: western, eastAsia: japanese };
  };
  const [serif, sans] = [family("Cambria", "Yu Mincho"), family("Calibri", "Yu Gothic")];
  const heading = (level: number, size: number): Omit<IParagraphStyleOptions, "id"> => ({
    run: { font: sans, size, bold: true, color: COLOURS.ink },
    paragraph: { outlineLevel: level - 1, keepNext: true, spacing: { before: level === 1 ? 360 : 240, after: 100 } },
  });
  const style = (id: string, name: string, rest: Omit<IParagraphStyleOptions, "id">): IParagraphStyleOptions => ({
    id,
    name,
    basedOn: "Normal",
    ...rest,
  });
  const small = { font: sans, size: 18, color: COLOURS.quiet };
  const bar = { left: { ...RULE, size: 18, space: 8 } };
  return {
    default: {
      document: {
        run: {
          font: serif,
          size: isJapanese ? 21 : 22,
          color: COLOURS.ink,
          language: { value: isJapanese ? "en-US" : lang, eastAsia: "ja-JP" },
        },
        // The Yu fonts bring generous leading of their own.
        paragraph: { spacing: { after: 140, ...SINGLE, line: isJapanese ? 250 : 276 } },
      },
      title: {
        run: { font: sans, size: isJapanese ? 34 : 40, bold: true },
        paragraph: { keepNext: true, spacing: { after: 120, ...SINGLE } },
      },
      heading1: heading(1, 28),
      heading2: heading(2, 24),
      heading3: heading(3, 22),
      heading4: heading(4, 21),
      heading5: heading(5, 21),
      heading6: heading(6, 21),
      listParagraph: { paragraph: { spacing: { after: 70 } } },
      hyperlink: { run: { color: COLOURS.accent } },
      footnoteText: { run: { ...small, size: 16 }, paragraph: { spacing: { after: 20, ...SINGLE } } },
    },
    paragraphStyles: [
      { id: "Normal", name: "Normal", quickFormat: true },
      style("Subtitle", "Subtitle", { run: { ...small, size: 21 } }),
      style("Detail", "Detail", { run: small, paragraph: { spacing: { after: 80 } } }),
      style("Tally", "Tally", {
        run: { font: sans, size: 19 },
        paragraph: {
          spacing: { before: 100, after: 280 },
          border: { top: { ...RULE, space: 4 }, bottom: { ...RULE, space: 4 } },
        },
      }),
      style("Status", "Status", { run: { font: sans, size: 20 }, paragraph: { indent: { left: 200 }, border: bar } }),
      style("ContentsHeading", "TOC Heading", {
        run: { font: sans, size: 21, bold: true },
        paragraph: { keepNext: true, spacing: { after: 60 } },
      }),
      style("Contents", "toc 1", {
        run: { font: sans, size: 20, color: COLOURS.accent },
        paragraph: { indent: { left: 200 }, spacing: { after: 20, ...SINGLE } },
      }),
      style("Quote", "Quote", { paragraph: { indent: { left: INDENT }, border: bar } }),
      style("Caption", "caption", {
        run: small,
        paragraph: { alignment: AlignmentType.CENTER, spacing: { after: 240 } },
      }),
      style("TableText", "Table Text", {
        run: { font: sans, size: 19 },
        paragraph: { spacing: { after: 0, ...SINGLE } },
      }),
      style("TableHeading", "Table Heading", {
        basedOn: "TableText",
        run: { bold: true },
        paragraph: { keepNext: true },
      }),
      style("Reference", "Reference", { run: { font: sans, size: 18 }, paragraph: { spacing: { after: 50 } } }),
      style("Code", "Code", {
        run: { font: MONO, size: 18 },
        paragraph: { spacing: SINGLE, shading: { fill: COLOURS.shade } },
      }),
      style("Footer", "footer", {
        run: { ...small, size: 14 },
        paragraph: { alignment: AlignmentType.CENTER, spacing: { after: 0 } },
      }),
    ],
    characterStyles: [
      // Japanese has no italics; a change of typeface does their work.
      { id: "Emphasis", name: "Emphasis", run: isJapanese ? { font: sans } : { italics: true } },
      { id: "InlineCode", name: "Inline Code", run: { font: MONO } },
      { id: "Verdict", name: "Verdict", run: { ...small, size: 16 } },
    ],
  };
}

/** Word's nine levels of one list. */
export function listLevels(start: number | undefined): ILevelsOptions[] {
  return Array.from({ length: 9 }, (_, level) => ({
    level,
    ...(start === undefined
      ? { format: LevelFormat.BULLET, text: level % 2 === 0 ? "•" : "–" }
      : { format: LevelFormat.DECIMAL, text: `%${level + 1}.`, start }),
    style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: INDENT * 0.8 } } },
  }));
}
