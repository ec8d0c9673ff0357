import { expect, test } from "vitest";
import { ROLES } from "../../src/core/request.ts";
import { WORKFLOWS } from "../../src/core/result.ts";
import { shapeOf } from "../../src/workflows/shape.ts";
import { en } from "./en.ts";
import { ja } from "./ja.ts";

test.for([en, ja])("every node and role has a name in $lang", async (labels) => {
  const nodes = (await Promise.all(WORKFLOWS.map(shapeOf))).flatMap((shape) => shape.nodes);
  expect(new Set(Object.keys(labels.nodes))).toEqual(new Set(nodes));
  expect(new Set(Object.keys(labels.roles))).toEqual(new Set(ROLES));
});

test.for(["advice", "problems", "reportFiles"] as const)("both languages have the same %s", (group) => {
  expect(Object.keys(ja[group])).toEqual(Object.keys(en[group]));
});
