import type { Grid } from "../../tables/grid.ts";
import { cleanText } from "../../text/clean.ts";
import { splitRow } from "../../text/lines.ts";
import { decodeText } from "../encoding.ts";
import { encodingOf, type SourceFile } from "../file.ts";
import { readMarkdown } from "./markdown.ts";

function cellsOf(line: string): string[] {
  return splitRow(line).map((cell) =>
    cell
      .replaceAll("\\|", "|")
      .replace(/\*\*|`/g, "")
      .trim(),
  );
}

export function readMarkdownGrids(file: SourceFile, encoding = encodingOf(file)): Grid[] {
  return readMarkdown(cleanText(decodeText(file, encoding))).blocks.flatMap((block) => {
    if (block.kind !== "table") return [];
    const head = block.head.split("\n");
    return {
      rows: [head.at(-2) ?? "", ...block.rows].map(cellsOf),
      caption: head.slice(0, -2).join(" ").trim(),
      headerRows: 1,
      encoding,
      locate: () => block.locate(0, 0),
    };
  });
}
