/** A node of Python's `ast`, as repl.py sends it: the fields that we read, under Python's own names. */
export interface Node {
  kind: string;
  line?: number;
  /** Of a statement that is an expression, in bytes of UTF-8. */
  column?: number;
  /** The source of a call, an operation or a subscript. */
  code?: string;
  /** Of a constant. */
  number?: string | null;
  text?: string | null;
  id?: string;
  name?: string;
  attr?: string;
  arg?: string | null;
  op?: Node;
  value?: Node | null;
  left?: Node;
  right?: Node;
  operand?: Node;
  slice?: Node;
  func?: Node;
  /** A call's arguments, or a function's list of parameters. */
  args?: Node[] | Node;
  defaults?: Node[];
  keywords?: Node[];
  keys?: (Node | null)[];
  values?: Node[];
  elts?: Node[];
  target?: Node;
  targets?: Node[];
  iter?: Node;
  test?: Node;
  ifs?: Node[];
  body?: Node[] | Node;
  orelse?: Node[] | Node;
  generators?: Node[];
  elt?: Node;
  names?: { name: string; asname: string | null }[];
  module?: string | null;
}

export function listOf(nodes: Node[] | Node | null | undefined): Node[] {
  return nodes ? [nodes].flat() : [];
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((child: unknown): child is Node => typeof child === "object" && child !== null && "kind" in child);
}

/** Every string constant within. */
export function textsIn(node: Node): string[] {
  return typeof node.text === "string" ? [node.text] : childrenOf(node).flatMap(textsIn);
}
