import { jsonrepair } from "jsonrepair";
import { z } from "zod";
import { jsonOrUndefined } from "../core/http.ts";
import type { JsonSchema } from "./chat.ts";

type Node = z.core.JSONSchema.JSONSchema;

/** Keywords that some provider refuses. Zod still checks them on the reply. */
const UNPORTABLE = /^(\$schema|default|format|pattern|multipleOf|(exclusiveM|m)(in|ax)imum|(min|max)(Length|Items))$/;
const MOST_CANDIDATES = 20;

const converted = { local: new WeakMap<z.ZodType, JsonSchema>(), hosted: new WeakMap<z.ZodType, JsonSchema>() };

/**
 * The schema in the subset that every provider's strict mode takes. A local server also gets each list's
 * `.meta({ maxItems })`: a small model tends to repeat a list's items until its grammar makes it stop.
 */
export function portableSchema(schema: z.ZodType, { isLocal = false } = {}): JsonSchema {
  const cache = isLocal ? converted.local : converted.hosted;
  const known = cache.get(schema);
  if (known) return structuredClone(known);
  const { $schema: _, ...root } = z.toJSONSchema(schema, {
    io: "input",
    override({ jsonSchema: node }): void {
      const { maxItems } = node;
      for (const keyword of Object.keys(node)) if (UNPORTABLE.test(keyword)) delete node[keyword];
      if (isLocal && maxItems !== undefined) node.maxItems = maxItems;
      if (node.properties) Object.assign(node, { required: Object.keys(node.properties), additionalProperties: false });
      if (node.oneOf) node.anyOf = node.oneOf;
      if (node.const !== undefined) node.enum = [node.const];
      delete node.oneOf;
      delete node.const;
    },
  });
  cache.set(schema, root);
  return structuredClone(root);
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

/** Mends slips that leave no doubt about the meaning: an omitted null, a quoted boolean, the case of an option. */
function mend(value: unknown, node: Node): unknown {
  const branches = node.anyOf ?? [node.type].flat().map((type) => ({ ...node, type }) as Node);
  if (value === undefined || value === null) return branches.some(({ type }) => type === "null") ? null : value;
  const [only, other] = branches.filter(({ type }) => type !== "null");
  if (!only || other) return value;

  if (typeof value === "string") {
    const word = value.trim().toLowerCase();
    if (only.type === "boolean" && /^(true|false)$/.test(word)) return word === "true";
    if (/^(number|integer)$/.test(String(only.type)) && /^-?\d+(\.\d+)?$/.test(word)) return Number(word);
    return only.enum?.find((option) => String(option).toLowerCase() === word && !only.enum?.includes(value)) ?? value;
  }
  if (Array.isArray(value) && isRecord(only.items)) return value.map((item) => mend(item, only.items as Node));
  if (!isRecord(value) || !only.properties) return value;
  const fields = Object.entries(only.properties);
  // An object with none of the fields is some other object, not one with every null omitted.
  if (!fields.some(([name]) => name in value)) return value;
  return Object.fromEntries(fields.map(([name, field]) => [name, mend(value[name], field as Node)]));
}

/** A small model with nothing to list may list the field's own description. */
function withoutParroting(value: unknown, node: Node): unknown {
  if (Array.isArray(value)) {
    const items = value.filter((item) => item !== node.description);
    return isRecord(node.items) ? items.map((item) => withoutParroting(item, node.items as Node)) : items;
  }
  if (!isRecord(value)) return value;
  const fields = Object.entries(value);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, withoutParroting(field, Object(node.properties?.[name]))]),
  );
}

/** Finds the value that passes `schema` in a reply, or says what is wrong, in words for the model. */
export function readStructured<T>(reply: string, schema: z.ZodType<T>): { value: T } | { problem: string } {
  const shape = portableSchema(schema) as Node;
  let problem: string | undefined;
  // The last first: a model that corrects itself, or repeats the schema, ends with its answer.
  for (const candidate of bracketed(withoutReasoning(reply)).reverse().slice(0, MOST_CANDIDATES)) {
    const value = withoutParroting(looseJson(candidate), shape);
    if (!isRecord(value)) continue;
    const asWritten = schema.safeParse(value);
    const parsed = asWritten.success ? asWritten : schema.safeParse(mend(value, shape));
    if (parsed.success) return { value: parsed.data };
    problem ??= z.prettifyError(parsed.error).slice(0, 800);
  }
  return { problem: problem ?? "It held no JSON object." };
}
