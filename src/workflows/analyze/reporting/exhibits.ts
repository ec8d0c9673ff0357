// Each result's charts and table, and where they stand among the findings.
import type { Lineage, ResultTable } from "../../../analysis/engine.ts";
import { cellWriter, count, markdownTable, tableOf } from "../../../analysis/results/cells.ts";
import { inLanguage } from "../../../core/language.ts";
import { withUnit } from "../../../tables/units.ts";
import { escapeMarkdown } from "../../../text/markdown.ts";
import { isClaim, markdownOf, type TextPart } from "../../grounding/assemble.ts";
import type { ComputedTable } from "../state.ts";

/** A result with its rows, and the label of its evidence. */
export interface Exhibit {
  result: ComputedTable;
  table: ResultTable;
  lineage: Lineage;
  label: string;
}

/** A longer result is left to its chart and its CSV file. */
const MOST_ROWS = 25;
const MOST_COLUMNS = 10;
const WIDEST_SINGLE_ROW = 4;

/** A single row of many figures reads better from top to bottom. */
function markdownFor(table: ResultTable, lang: string): string | undefined {
  const [only, ...others] = table.rows;
  if (only && others.length === 0 && only.length > WIDEST_SINGLE_ROW) {
    const rows = table.columns.map((column, at) => [withUnit(column), cellWriter(table, column)(only[at] ?? null)]);
    return markdownTable(inLanguage(lang, { en: ["Item", "Value"], ja: ["項目", "値"] }), rows, [false, true]);
  }
  return table.rows.length <= MOST_ROWS && table.columns.length <= MOST_COLUMNS
    ? tableOf(table, table.rows)
    : undefined;
}

function partsOf({ result, table, label }: Exhibit, lang: string, isUnderItsTitle: boolean): TextPart[] {
  const charts = result.charts.flatMap(({ name, title, notes }): TextPart[] => [
    "\n\n",
    { computed: `![${escapeMarkdown(title)}](${name}.png)` },
    "\n\n",
    ...notes,
  ]);
  const markdown = markdownFor(table, lang);
  const caption: TextPart[] =
    markdown && !isUnderItsTitle ? [{ computed: `**${escapeMarkdown(result.title)}**` }, "\n\n"] : [];
  const file = `[${result.name}.csv](data/${result.name}.csv)`;
  const rows = count(table.rows.length);
  const link = inLanguage(lang, {
    en: `Data: ${file} (${rows} ${rows === "1" ? "row" : "rows"})`,
    ja: `データ: ${file}（${rows} 行）`,
  });
  return [
    ...charts,
    "\n\n",
    ...caption,
    ...(markdown ? [{ computed: markdown }, "\n\n"] : []),
    { computed: link, cites: [label] },
    "\n\n",
  ];
}

/** The findings, cut before each second-level heading. */
function sectionsOf(findings: readonly TextPart[]): TextPart[][] {
  const sections: TextPart[][] = [[]];
  for (const part of findings.flatMap((each): TextPart[] =>
    typeof each === "string" ? each.split(/(?<=\n)(?=## )/) : [each],
  )) {
    if (markdownOf(part).startsWith("## ")) sections.push([]);
    sections.at(-1)?.push(part);
  }
  return sections;
}

/**
 * Puts each exhibit at the end of the section that cites it most, the opening summary aside. One that no section
 * discusses follows them all, under its own title.
 */
export function withExhibits(findings: readonly TextPart[], exhibits: readonly Exhibit[], lang: string): TextPart[] {
  const sections = sectionsOf(findings);
  const claimsOf = (section: readonly TextPart[]): string[][] =>
    section
      .filter(isClaim)
      .flatMap(({ markdown, quotes }) => (markdown === null ? [] : [quotes.map(({ label }) => label)]));
  const summary = sections.findIndex((section) => claimsOf(section).length > 0);
  const homeOf = ({ label }: Exhibit): number => {
    const counts = sections.map((section, at) =>
      at <= summary ? 0 : claimsOf(section).filter((cited) => cited.includes(label)).length,
    );
    return Math.max(...counts) > 0 ? counts.indexOf(Math.max(...counts)) : -1;
  };
  const placed = sections.flatMap((section, at) => [
    ...section,
    ...exhibits.filter((exhibit) => homeOf(exhibit) === at).flatMap((exhibit) => partsOf(exhibit, lang, false)),
  ]);
  const [opening] = findings.map(markdownOf).join("").trim().split("\n");
  const rest = exhibits.filter((exhibit) => homeOf(exhibit) < 0);
  return [
    ...placed,
    ...rest.flatMap((exhibit, at): TextPart[] => {
      // The tables of one Python cell share a title.
      const isFirst = rest[at - 1]?.result.step !== exhibit.result.step;
      const title = escapeMarkdown(exhibit.result.title);
      const repeatsTitle = exhibits.length === 1 && sections.length === 1 && opening === `# ${title}`;
      return [
        ...(isFirst && !repeatsTitle ? ["\n\n", { computed: `## ${title}` }] : []),
        ...partsOf(exhibit, lang, true),
      ];
    }),
  ];
}
