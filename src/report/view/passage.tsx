import type { ComponentChildren, VNode } from "preact";
import type { ExcerptBlock, ExcerptPiece, ShownPassage } from "../content/excerpt.ts";
import type { Labels } from "../content/labels.ts";
import { isFigure } from "../content/manuscript.ts";

const pieceView = ({ text, quoted }: ExcerptPiece): ComponentChildren => (quoted && text ? <mark>{text}</mark> : text);

function blockView(block: ExcerptBlock, labels: Labels): VNode {
  if (block.type === "text") return <p>{block.pieces.map(pieceView)}</p>;
  const shown = block.rows.filter((row) => typeof row !== "number");
  const alignments = block.header.map((_, column) =>
    shown.filter((row) => isFigure(row[column]?.text ?? "")).length * 2 > shown.length ? "right" : undefined,
  );
  return (
    <div class="scroller">
      <table>
        <thead>
          <tr>
            {block.header.map((cell, column) => (
              <th key={column} scope="col" class={alignments[column]}>
                {pieceView(cell)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {block.rows.map((row, index) => (
            <tr key={index}>
              {typeof row === "number" ? (
                <td class="left-out" colSpan={block.header.length}>
                  {labels.rowsLeftOut(row)}
                </td>
              ) : (
                row.map((cell, column) => (
                  <td key={column} class={alignments[column]}>
                    {pieceView(cell)}
                  </td>
                ))
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Passage({ excerpt, labels }: { excerpt: ShownPassage; labels: Labels }): VNode {
  return (
    <blockquote class="passage">
      {excerpt.unplaced.map((quote) => (
        <p key={quote}>
          <mark>{quote}</mark>
        </p>
      ))}
      {excerpt.blocks.map((block) => blockView(block, labels))}
    </blockquote>
  );
}
