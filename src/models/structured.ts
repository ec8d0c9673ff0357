import { isDeepStrictEqual } from "node:util";
import { jsonrepair } from "jsonrepair";
import { z } from "zod";
import { jsonOrUndefined } from "../core/http.ts";
import type { ToolSpec } from "../core/model.ts";
import type { JsonSchema } from "./chat.ts";

type SchemaNode = z.core.JSONSchema.JSONSchema;

/** Keywords that some provider refuses. Zod still checks them on the reply. */
const UNPORTABLE = /^(\$schema|default|format|pattern|multipleOf|(exclusiveM|m)(in|ax)imum|(min|max)(Length|Items))$/;
const MOST_CANDIDATES = 20;

const converted = new WeakMap<z.ZodType, JsonSchema>();

/** The schema in the subset that every provider's strict mode takes. */
export function portableSchema(schema: z.ZodType): JsonSchema {
  const known = converted.get(schema);
  if (known) return structuredClone(known);
  const { $schema: _, ...root } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema: node }): void {
      for (const keyword of Object.keys(node)) if (UNPORTABLE.test(keyword)) delete node[keyword];
      if (node.properties) Object.assign(node, { required: Object.keys(node.properties), additionalProperties: false });
      if (node.oneOf) node.anyOf = node.oneOf;
      if (node.const !== undefined) node.enum = [node.const];
      delete node.oneOf;
      delete node.const;
    },
  });
  converted.set(schema, root);
  return structuredClone(root);
}

/**
 * A tool as every provider takes it. Anthropic and OpenAI want one object at the top, so alternatives there become
 * one object with all their arguments, and the description spells them out.
 */
export function portableTool(tool: ToolSpec): ToolSpec {
  const { anyOf, oneOf, allOf, ...root } = tool.parameters as SchemaNode;
  if (!anyOf && !oneOf && !allOf) return tool;
  const resolved = (node: SchemaNode): SchemaNode =>
    node.$ref?.startsWith("#/")
      ? Object(
          node.$ref
            .split("/")
            .slice(1)
            .reduce((at, key) => Object(at)[key], root),
        )
      : node;
  const always = [root, ...(allOf ?? []).map(resolved)];
  const choices = [...(anyOf ?? []), ...(oneOf ?? [])].map(resolved);

  const forms = new Map<string, unknown[]>();
  for (const [name, form] of [...always, ...choices].flatMap((node) => Object.entries(node.properties ?? {}))) {
    const known = forms.get(name) ?? [];
    if (!known.some((other) => isDeepStrictEqual(other, form))) forms.set(name, [...known, form]);
  }
  const properties = Object.fromEntries(
    [...forms].map(([name, each]) => [name, each.length > 1 ? { anyOf: each } : each[0]]),
  );
  const required = [...forms.keys()].filter((name) => {
    const requires = (node: SchemaNode): boolean => node.required?.includes(name) ?? false;
    return always.some(requires) || (choices.length > 0 && choices.every(requires));
  });
  const note = choices.length > 0 ? `\nThe arguments must fit one of: ${JSON.stringify(choices)}` : "";
  return {
    ...tool,
    description: tool.description + note,
    parameters: { ...root, type: "object", properties, required },
  };
}

/** Drops reasoning that a model wrote before its reply. The chat template may have opened the tag for it. */
export function withoutReasoning(text: string): string {
  const closed = /^[\s\S]*?<\/(think|thinking)>\s*/.exec(text);
  if (closed && !/^\s*[{[]/.test(text)) return text.slice(closed[0].length);
  return /^\s*<(think|thinking)>/.test(text) ? "" : text;
}

/** The outermost bracketed stretches of the text. One that is never closed runs to the end. */
function bracketed(text: string): string[] {
  const found: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: token, index } of text.matchAll(/"(?:[^"\\\n]|\\.)*"|[{}[\]]/g)) {
    if ("{[".includes(token) && depth++ === 0) start = index;
    if ("}]".includes(token) && depth > 0 && --depth === 0) found.push(text.slice(start, index + 1));
  }
  return depth > 0 ? [...found, text.slice(start).replace(/\s*```\s*$/, "")] : found;
}

/** JSON as models write it: with trailing commas, single quotes, comments and the like. */
export function looseJson(text: string): unknown {
  try {
    return jsonOrUndefined(text) ?? JSON.parse(jsonrepair(text));
  } catch {
    return undefined;
  }
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A server that enforces no schema lets a model leave out a field that is null, which leaves no doubt. */
function withOmittedNulls(value: unknown, node: SchemaNode): unknown {
  const branches = node.anyOf ?? [node.type].flat().map((type) => ({ ...node, type }) as SchemaNode);
  if (value === undefined) return branches.some(({ type }) => type === "null") ? null : value;
  const [only, other] = branches.filter(({ type }) => type !== "null");
  if (!only || other) return value;

  const { items, properties = {} } = only;
  if (Array.isArray(value) && isRecord(items)) return value.map((item) => withOmittedNulls(item, items as SchemaNode));
  const fields = Object.entries(properties);
  // An object with none of the fields is some other object, not one with every null omitted.
  if (!isRecord(value) || !fields.some(([name]) => name in value)) return value;
  return Object.fromEntries(fields.map(([name, field]) => [name, withOmittedNulls(value[name], field as SchemaNode)]));
}

/** Finds the value that passes `schema` in a reply, or says what is wrong, in words for the model. */
export function readStructured<T>(reply: string, schema: z.ZodType<T>): { value: T } | { problem: string } {
  const shape = portableSchema(schema) as SchemaNode;
  let problem: string | undefined;
  // The last first: a model that corrects itself, or repeats the schema, ends with its answer.
  for (const candidate of bracketed(withoutReasoning(reply)).reverse().slice(0, MOST_CANDIDATES)) {
    const value = looseJson(candidate);
    if (!isRecord(value)) continue;
    const asWritten = schema.safeParse(value);
    const parsed = asWritten.success ? asWritten : schema.safeParse(withOmittedNulls(value, shape));
    if (parsed.success) return { value: parsed.data };
    problem ??= z.prettifyError(parsed.error).slice(0, 800);
  }
  return { problem: problem ?? "It held no JSON object." };
}
