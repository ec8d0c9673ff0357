import type { VNode } from "preact";
import type { Shape } from "../../src/workflows/shape.ts";
import { get } from "../api.ts";
import { useLoaded } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";

/** In the drawing's units, of which the style sheet makes 16 a rem. Nodes stand in a column at x = 0. */
const ROW = 40;
const RADIUS = 10;
const WIDTH = 48;

/** The next node is reached in a straight line, and any other by an arc that widens with the distance. */
function pathOf(from: number, to: number): string {
  const [start, end] = [(from + 0.5) * ROW, (to + 0.5) * ROW];
  if (to === from + 1) return `M0 ${start + RADIUS}V${end - RADIUS}`;
  const bend = -Math.min(WIDTH + 8, 16 + 10 * Math.abs(to - from));
  return `M${-RADIUS} ${start}C${bend} ${start} ${bend} ${end} ${-RADIUS} ${end}`;
}

export function Graph(props: { workflow: string; current: string[]; visited: string[] }): VNode | null {
  const { workflow, current, visited } = props;
  const labels = useLabels();
  const { value: shape } = useLoaded((signal) => get<Shape>(`graphs/${workflow}`, signal), [workflow]);
  if (!shape) return null;
  const { nodes, edges } = shape;
  const paths = edges
    .filter(({ from, to }) => from !== to && nodes.includes(from) && nodes.includes(to))
    .map(({ from, to }) => pathOf(nodes.indexOf(from), nodes.indexOf(to)));
  return (
    <div class="graph">
      <svg viewBox={`${-WIDTH} 0 ${WIDTH + RADIUS} ${nodes.length * ROW}`} aria-hidden="true">
        <marker id="arrow" viewBox="-1 -1 6 8" refX="4" refY="3" markerWidth="6" markerHeight="8" orient="auto">
          <path d="m0 0 4 3-4 3" />
        </marker>
        {paths.map((d) => (
          <path key={d} d={d} marker-end="url(#arrow)" />
        ))}
      </svg>
      <ol>
        {nodes.map((node) => {
          const state = current.includes(node) ? "current" : visited.includes(node) ? "done" : undefined;
          return (
            <li key={node} data-state={state} aria-current={state === "current" ? "step" : undefined}>
              {labels.nodes[node] ?? node.replaceAll("_", " ")}
              {state === "done" && <span class="aloud"> ({labels.statuses.complete})</span>}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
