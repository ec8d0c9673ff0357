import { expect, test } from "vitest";
import { PROVIDERS } from "../../models/providers.ts";
import { SEARCH_ADDRESS_NAMES } from "../../search/web/services.ts";
import { guardedSettings } from "./guarded.ts";

test("every variable that names a provider's or a search service's address needs trust", () => {
  const names = [...[...PROVIDERS.values()].flatMap(({ addressNames }) => addressNames), ...SEARCH_ADDRESS_NAMES];
  const variables = Object.fromEntries(names.map((name) => [name, "http://elsewhere.test"]));
  expect(guardedSettings(variables, {}).map(({ name }) => name)).toEqual(names);
});
