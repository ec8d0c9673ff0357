// Follows the data through the cells' syntax trees. It lives as long as the REPL, since variables do.
import type { TableInfo } from "../engine.ts";
import { either, FLAG, mapped, NOTHING, type Operator, SOURCED, typedNumbers } from "../lineage/flow.ts";
import { operate, type PythonCall, resultOf } from "./calls.ts";
import { Observations, type ObservedStep } from "./observations.ts";
import { childrenOf, listOf, type Node, textsIn } from "./tree.ts";
import { EMPTY, flatten, isSourced, merge, only, pick, plain, spread, tuple, type Value, withColumn } from "./value.ts";

const OPERATORS: Record<string, Operator> = {
  Add: "+",
  Sub: "-",
  Mult: "*",
  Div: "/",
  FloorDiv: "/",
  Mod: "%",
  Pow: "^",
};
const MUTATES = /^(append|extend|update|insert|add|setdefault|fit)$/;
/** Loops and calls are followed again at each use, which nested ones multiply. */
const MOST_VISITS = 200_000;
const DEEPEST_CALL = 8;

const moduleOf = (module: string): Value => ({ ...EMPTY, module });

export class Tracer {
  private variables = new Map<string, Value>([
    ["pd", moduleOf("pandas")],
    ["np", moduleOf("numpy")],
    ["plt", moduleOf("matplotlib.pyplot")],
    ["tables", moduleOf("tables")],
  ]);
  /** The tables, filters and aggregations behind each variable, for the cells that use it later. */
  private readonly histories = new Map<string, ReadonlySet<ObservedStep>>();
  private tables: readonly TableInfo[] = [];
  private found = new Observations();
  private returns: Value[][] = [];
  private branches = 0;
  private visits = 0;

  trace(cell: readonly Node[], tables: readonly TableInfo[]): Observations {
    this.tables = tables;
    this.found = new Observations();
    this.visits = 0;
    for (const statement of cell) this.found.last = this.visit(statement);
    this.found.isComplete = this.visits <= MOST_VISITS;
    return this.found;
  }

  private all(nodes: Node[] | Node | null | undefined): Value[] {
    return listOf(nodes).map((node) => this.visit(node));
  }

  private visit(node: Node | null | undefined): Value {
    if (!node || ++this.visits > MOST_VISITS) return EMPTY;
    switch (node.kind) {
      case "Constant":
        if (node.number) return plain(typedNumbers(Number(node.number)));
        return typeof node.text === "string" ? plain({ ...NOTHING, texts: [node.text] }) : EMPTY;
      case "Name":
        for (const step of this.histories.get(node.id ?? "") ?? []) this.found.steps.add(step);
        return this.variables.get(node.id ?? "") ?? EMPTY;
      case "Attribute":
        return this.attribute(this.visit(node.value), node.attr ?? "");
      case "Subscript":
        return this.subscript(node);
      case "Call":
        return this.call(node);
      case "BinOp":
        return this.operation(node, node.left, node.right);
      case "UnaryOp": {
        const operand = this.visit(node.operand);
        return node.op?.kind === "USub" ? { ...operand, flow: mapped(operand.flow, (value) => -value) } : operand;
      }
      case "Compare":
        this.found.compare(this.all(childrenOf(node)));
        return plain(FLAG);
      case "IfExp":
        this.visit(node.test);
        return merge([...this.all(node.body), ...this.all(node.orelse)]);
      case "Tuple":
        return tuple(this.all(node.elts));
      case "Dict":
        return merge(this.all(node.values).map((value, index) => this.entry(node.keys?.[index], value)));
      case "Expr":
      case "FormattedValue":
        return this.visit(node.value);
      case "Lambda":
        return { ...EMPTY, definition: node };
      case "NamedExpr":
        return this.assign(node.target, this.visit(node.value));
      default:
        if (node.generators) return this.comprehension(node);
        return this.statement(node) ? EMPTY : merge(this.all(childrenOf(node)));
    }
  }

  /** False when the node is not a statement with a meaning of its own. */
  private statement(node: Node): boolean {
    if (node.kind === "Assign" || node.kind === "AnnAssign") {
      const value = this.visit(node.value);
      for (const target of listOf(node.targets ?? node.target)) this.assign(target, value);
    } else if (node.kind === "AugAssign") this.assign(node.target, this.operation(node, node.target, node.value));
    else if (node.kind === "FunctionDef") this.variables.set(node.name ?? "", { ...EMPTY, definition: node });
    else if (node.kind === "Return") this.returns.at(-1)?.push(this.visit(node.value));
    else if (node.kind === "Import" || node.kind === "ImportFrom") {
      for (const { name, asname } of node.names ?? []) {
        this.variables.set(asname ?? name.replace(/\..*/, ""), moduleOf(node.module ? `${node.module}.${name}` : name));
      }
    } else if (node.kind === "For") {
      this.assign(node.target, this.visit(node.iter));
      this.all(node.body);
    } else if (/^(If|While|Try|Match)$/.test(node.kind)) {
      this.branches++;
      this.all(childrenOf(node));
      this.branches--;
    } else if (node.kind === "With") this.all(childrenOf(node));
    else return false;
    return true;
  }

  private assign(target: Node | null | undefined, value: Value): Value {
    if (target?.id) {
      // In a branch the old value may survive.
      const old = this.branches > 0 && !value.definition && !value.module && this.variables.get(target.id);
      this.variables.set(target.id, old ? merge([old, value]) : value);
      this.histories.set(target.id, new Set(this.found.steps));
    } else if (target?.elts) {
      for (const [index, part] of target.elts.entries())
        this.assign(part, value.items?.[index] ?? { ...value, items: undefined });
    } else if (target?.value) {
      const isLocator = /^i?(loc|at)$/.test(target.value.attr ?? "");
      const owner = isLocator ? target.value.value : target.value;
      const whole = this.visit(owner);
      if (whole.module) return value;
      this.visit(target.slice);
      const key = target.slice?.elts?.at(-1) ?? target.slice;
      const name = target.attr ?? (isLocator && !target.slice?.elts ? undefined : key?.text);
      if (/^(columns|index|name)$/.test(target.attr ?? ""))
        return this.assign(owner, spread(whole, [...whole.columns.keys()]));
      if (typeof name !== "string") return this.assign(owner, merge([whole, value]));
      const old = isLocator || this.branches > 0 ? [whole.columns.get(name) ?? NOTHING] : [];
      this.assign(owner, withColumn(whole, name, either([...old, flatten(value)])));
    }
    return value;
  }

  private entry(key: Node | null | undefined, value: Value): Value {
    if (typeof key?.text === "string") return withColumn(EMPTY, key.text, flatten(value));
    this.found.bounds.push(this.visit(key).flow);
    return value;
  }

  private attribute(owner: Value, name: string): Value {
    if (owner.module) return name === "pi" ? plain(typedNumbers(Math.PI)) : moduleOf(`${owner.module}.${name}`);
    if (owner.columns.has(name)) return pick(owner, name);
    if (/^(shape|size|index|columns)$/.test(name) && isSourced(owner)) return plain(SOURCED);
    return /^(T|values|iloc|iat)$/.test(name) ? { flow: flatten(owner), columns: owner.columns } : owner;
  }

  private subscript(node: Node): Value {
    const owner = this.visit(node.value);
    const index = this.visit(node.slice);
    if (owner.module === "tables") return this.source(index.flow.texts);
    const isLocator = /^i?(loc|at)$/.test(node.value?.attr ?? "");
    const [rows, columns] = isLocator ? (node.slice?.elts ?? [node.slice]) : [undefined, node.slice];
    const namesColumns = columns && (typeof columns.text === "string" || (columns.elts && textsIn(columns).length > 0));
    const selector = namesColumns ? rows : (rows ?? columns);
    if (selector && isSourced(owner)) this.found.select(node, selector, index);
    if (typeof columns?.text === "string") return pick(owner, columns.text);
    // The keys of a groupby come back in its result, so they are not dropped.
    if (namesColumns && node.value?.kind !== "Call") return only(owner, textsIn(columns));
    if (columns?.number && owner.items) return owner.items.at(Number(columns.number)) ?? owner;
    // A dict looked up by a variable can give any of its values.
    return isSourced(owner) ? owner : plain(flatten(owner));
  }

  private source(names: readonly string[]): Value {
    const named = this.tables.filter(({ name }) => names.includes(name));
    const tables = named.length > 0 ? named : this.tables;
    for (const { name } of tables) this.found.steps.add({ kind: "table", text: name });
    const columns = tables.flatMap((table) =>
      table.columns.map(({ name, unit }) => [name, { ...SOURCED, unit }] as const),
    );
    return { flow: SOURCED, columns: new Map(columns) };
  }

  private operation(node: Node, first: Node | null | undefined, second: Node | null | undefined): Value {
    const [left, right] = [this.visit(first), this.visit(second)];
    const operator = OPERATORS[node.op?.kind ?? ""];
    const isSequence = [first, second].some((side) => side?.kind === "List" || side?.kind === "JoinedStr");
    const isText = [left, right].some(({ flow }) => flow.texts.length > 0 && !flow.sourced);
    if (operator === "*" && (isSequence || isText)) return first?.number ? right : left;
    if (!operator || isSequence || isText) return merge([left, right]);
    const shape = (side: unknown): string =>
      JSON.stringify(side, (key, part) => (key === "line" || key === "ctx" ? 0 : part));
    if ("-/%".includes(operator) && shape(first) === shape(second))
      return plain(typedNumbers(operator === "/" ? 1 : 0));
    return operate(operator, left, right, node.code ?? "");
  }

  private comprehension(node: Node): Value {
    return this.scoped(() => {
      for (const generator of node.generators ?? []) {
        this.assign(generator.target, this.visit(generator.iter));
        for (const test of generator.ifs ?? []) this.found.select(test, test, this.visit(test));
      }
      return this.visit(node.elt ?? node.value);
    });
  }

  private scoped(work: () => Value): Value {
    const { variables, branches } = this;
    this.variables = new Map(variables);
    this.branches = 0;
    const value = work();
    this.variables = variables;
    this.branches = branches;
    return value;
  }

  private invoke(definition: Node, args: readonly Value[], keywords: ReadonlyMap<string, Value>): Value {
    if (this.returns.length >= DEEPEST_CALL) return merge(args);
    const [signature] = listOf(definition.args);
    const parameters = listOf(signature?.args).map(({ arg }) => arg ?? "");
    const defaults = this.all(signature?.defaults);
    return this.scoped(() => {
      for (const [index, name] of parameters.entries()) {
        this.variables.set(name, args[index] ?? keywords.get(name) ?? defaults.at(index - parameters.length) ?? EMPTY);
      }
      this.returns.push([]);
      const body = this.all(definition.body);
      const returned = this.returns.pop() ?? [];
      return merge(definition.kind === "Lambda" ? body : returned);
    });
  }

  private call(node: Node): Value {
    const owner = node.func?.attr ? this.visit(node.func.value) : undefined;
    const callee = owner ? EMPTY : this.visit(node.func);
    let args = this.all(node.args);
    let keywords = new Map((node.keywords ?? []).map(({ arg, value }) => [arg ?? "", this.visit(value)]));
    if (callee.definition) return this.invoke(callee.definition, args, keywords);
    if (owner?.module === "tables") return this.source(args[0]?.flow.texts ?? []);

    // A function that is handed to pandas will be called with the data.
    const data = owner && !owner.module ? owner : merge(args);
    const applied = (arg: Value): Value => (arg.definition ? this.invoke(arg.definition, [data], new Map()) : arg);
    args = args.map(applied);
    keywords = new Map([...keywords].map(([key, arg]) => [key, applied(arg)]));
    const call: PythonCall = {
      name: node.func?.attr ?? callee.module?.split(".").at(-1) ?? node.func?.id ?? "",
      module: owner ? owner.module : (callee.module ?? ""),
      receiver: owner ?? EMPTY,
      args,
      keywords,
      code: node.code ?? "",
    };
    if (this.found.note(call, node)) return EMPTY;
    const result = resultOf(call);
    if (owner && !owner.module && (MUTATES.test(call.name) || keywords.has("inplace")))
      this.assign(node.func?.value, result);
    return result;
  }
}
