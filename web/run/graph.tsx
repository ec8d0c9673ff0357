import type { VNode } from "preact";
import type { Turn } from "../../src/server/routes/schemas.ts";
import type { GraphShape } from "../../src/workflows/shape.ts";
import { get } from "../api.ts";
import { useLoaded } from "../hooks.ts";
import { useLabels } from "../labels/context.ts";

/** In the drawing's units, of which the style sheet makes 16 a rem. Nodes stand in a column at x = 0. */
const ROW = 40;
const RADIUS = 10;
const WIDTH = 48;
const IN_SECTIONS = ["write_sections", "summarize"];

/** The next node is reached in a straight line, and any other by an arc that widens with the distance. */
function pathOf(from: number, to: number): string {
  const [start, end] = [(from + 0.5) * ROW, (to + 0.5) * ROW];
  if (to === from + 1) return `M0 ${start + RADIUS}V${end - RADIUS}`;
  const bend = -Math.min(WIDTH + 8, 16 + 10 * Math.abs(to - from));
  return `M${-RADIUS} ${start}C${bend} ${start} ${bend} ${end} ${-RADIUS} ${end}`;
}

/** Whether a run with these options is expected to come by a node. */
function isOnTheWay(node: string, { workflow, options: { approve, revise, depth } }: Turn): boolean {
  if (node === "approve") return Boolean(approve);
  if (workflow !== "research") return true;
  const writes = revise ? ["revise", "ground"] : depth === "deep" ? IN_SECTIONS : ["write", "ground"];
  return writes.includes(node) || !["write", "revise", "ground", ...IN_SECTIONS].includes(node);
}

export function Graph(props: { turn: Turn; current: string[]; visited: string[] }): VNode | null {
  const { turn, current, visited } = props;
  const { workflow } = turn;
  const labels = useLabels();
  const { value: shape } = useLoaded((signal) => get<GraphShape>(`graphs/${workflow}`, signal), [workflow]);
  if (!shape) return null;
  // A run takes one of several ways of writing, and can end up on another than it set out for.
  const reached = [...current, ...visited].filter((node) => node !== "approve");
  const nodes = shape.nodes.filter((node) => isOnTheWay(node, turn) || reached.includes(node));
  const onward = (node: string): string[] => shape.edges.filter(({ from }) => from === node).map(({ to }) => to);
  // Without an approval, the plan leads straight to what would have come after it.
  const edges = shape.edges.flatMap(({ from, to }) =>
    (to === "approve" && !nodes.includes(to) ? onward(to) : [to]).map((next) => ({ from, to: next })),
  );
  const paths = edges
    .filter(({ from, to }) => from !== to && nodes.includes(from) && nodes.includes(to))
    .map(({ from, to }) => pathOf(nodes.indexOf(from), nodes.indexOf(to)));
  return (
    <div class="graph">
      <svg viewBox={`${-WIDTH} 0 ${WIDTH + RADIUS} ${nodes.length * ROW}`} aria-hidden="true">
        <marker id="arrow" viewBox="-1 -1 6 8" refX="4" refY="3" markerWidth="6" markerHeight="8" orient="auto">
          <path d="m0 0 4 3-4 3" />
        </marker>
        {[...new Set(paths)].map((d) => (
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
