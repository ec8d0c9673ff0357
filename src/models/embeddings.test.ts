import { expect, test } from "vitest";
import { serveInTurn } from "../../test/support/http.ts";
import { createEmbedder } from "./embeddings.ts";

const [FIRST, SECOND] = [
  [3, 4],
  [0, 2],
];

test.each([
  [
    "openai",
    "/embeddings",
    {
      data: [
        { index: 1, embedding: SECOND },
        { index: 0, embedding: FIRST },
      ],
    },
  ],
  ["gemini", "/v1beta/models/small:batchEmbedContents", { embeddings: [{ values: FIRST }, { values: SECOND }] }],
  ["ollama", "/api/embed", { embeddings: [FIRST, SECOND] }],
])("%s gives vectors of length 1 in the texts' order, after a rate limit", async (provider, path, reply) => {
  const { origin, requests } = await serveInTurn([429, {}, { "retry-after": "0" }], [200, reply]);
  const embedder = createEmbedder(`${provider}/small`, { [`${provider.toUpperCase()}_BASE_URL`]: origin });
  expect(await embedder.embed(["ferry", "港"])).toEqual([Float32Array.of(0.6, 0.8), Float32Array.of(0, 1)]);
  expect(requests[1]!.url.pathname).toBe(path);
  expect(JSON.stringify(requests[1]!.body)).toMatch(/ferry.*港/);
  expect(embedder.model).toContain(origin);
});

test("an unknown model fails at once, naming the flag", async () => {
  const { origin, requests } = await serveInTurn([404, { error: "model 'small' not found" }]);
  await expect(createEmbedder("ollama/small", { OLLAMA_BASE_URL: origin }).embed(["ferry"])).rejects.toMatchObject({
    code: "unknown_model",
    hint: expect.stringContaining("--embeddings"),
  });
  expect(requests).toHaveLength(1);
});

test.each([
  ["anthropic/any", "unknown_provider"],
  ["openai/small", "missing_key"],
])("%s is wrong usage", (name, code) => {
  expect(() => createEmbedder(name, {})).toThrow(expect.objectContaining({ name: "UsageError", code }));
});
