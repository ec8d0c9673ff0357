import type { List, RootContent, Table, TableRow } from "mdast";
import { type ComponentChildren, h, type VNode } from "preact";
import { alignmentsOf, claimOf } from "../content/manuscript.ts";
import { claimAttributes, Inline, Opener } from "./inline.tsx";
import { noteIdOf, type Scene } from "./scene.ts";

function tableView(scene: Scene, table: Table): VNode {
  const alignments = alignmentsOf(table);
  const rowView = (row: TableRow, Cell: "th" | "td"): VNode => {
    const claim = claimOf(scene, row);
    const cells = alignments.map((alignment, column) => {
      const cell = row.children[column];
      return (
        <Cell key={column} class={alignment} scope={Cell === "th" ? "col" : undefined}>
          {cell && <Inline scene={scene} line={cell} />}
          {claim && column === alignments.length - 1 && <Opener scene={scene} claim={claim} />}
        </Cell>
      );
    });
    return <tr {...claimAttributes(claim)}>{cells}</tr>;
  };
  return (
    <div class="scroller">
      <table>
        <thead>{table.children.slice(0, 1).map((row) => rowView(row, "th"))}</thead>
        <tbody>{table.children.slice(1).map((row) => rowView(row, "td"))}</tbody>
      </table>
    </div>
  );
}

function listView(scene: Scene, list: List): VNode {
  const items = list.children.map(({ checked, children }, index) => (
    <li key={index} class={typeof checked === "boolean" ? `task ${checked ? "done" : "open"}` : undefined}>
      <Blocks scene={scene} nodes={children} />
    </li>
  ));
  return list.ordered ? <ol start={list.start ?? 1}>{items}</ol> : <ul>{items}</ul>;
}

function blockView(scene: Scene, node: RootContent): ComponentChildren {
  switch (node.type) {
    case "paragraph":
      return (
        <p>
          <Inline scene={scene} line={node} />
        </p>
      );
    case "heading": {
      const id = scene.contents.find(({ heading }) => heading === node)?.anchor;
      // The title is the page's only first-level heading.
      return h(`h${Math.max(2, node.depth)}`, id ? { id, tabIndex: -1 } : null, <Inline scene={scene} line={node} />);
    }
    case "list":
      return listView(scene, node);
    case "table":
      return tableView(scene, node);
    case "blockquote":
      return (
        <blockquote>
          <Blocks scene={scene} nodes={node.children} />
        </blockquote>
      );
    case "thematicBreak":
      return <hr />;
    case "html":
      return (
        <p>
          <Inline scene={scene} line={{ type: "paragraph", children: [node] }} />
        </p>
      );
    case "code": {
      if (node.lang === "sh" && scene.forCommand) return scene.forCommand;
      const claim = claimOf(scene, node);
      return (
        <pre {...claimAttributes(claim)}>
          <code>{node.value}</code>
          {claim && <Opener scene={scene} claim={claim} />}
        </pre>
      );
    }
    case "footnoteDefinition":
      return (
        <div class="note" id={noteIdOf(node.identifier)} role="note" tabIndex={-1}>
          <span class="note-label">[{node.label}]</span>
          <div>
            <Blocks scene={scene} nodes={node.children} />
          </div>
        </div>
      );
    default:
      return null;
  }
}

export function Blocks({ scene, nodes }: { scene: Scene; nodes: readonly RootContent[] }): VNode {
  return <>{nodes.map((node) => blockView(scene, node))}</>;
}
