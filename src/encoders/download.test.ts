import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { uratori } from "../../test/support/command.ts";
import { folder } from "../../test/support/files.ts";
import { serve, stoppedServer } from "../../test/support/http.ts";
import { tinyModel } from "../../test/support/tiny-encoders.ts";
import { chooseModel } from "./catalog.ts";
import { Encoder } from "./encoder.ts";

const FILES: Record<string, Buffer> = tinyModel("bert").files;
const WEIGHTS = FILES["model.safetensors"]!;

/** As Hugging Face does: a redirect that states the hash, then the bytes, by range. `faults` befall the weights in turn. */
async function hub(...faults: ("break" | "garble" | "ignore range")[]) {
  const ranges: (string | undefined)[] = [];
  const origin = await serve(({ url = "", headers }, response) => {
    const content = FILES[basename(url)]!;
    if (url.includes("/resolve/")) {
      const hash = `"${createHash("sha256").update(content).digest("hex")}"`;
      return response.writeHead(302, { location: `/storage/${basename(url)}`, "x-linked-etag": hash }).end();
    }
    const fault = content === WEIGHTS ? faults[ranges.push(headers.range) - 1] : undefined;
    const from = fault === "ignore range" ? 0 : Number(/\d+/.exec(headers.range ?? "") ?? 0);
    response.writeHead(from > 0 ? 206 : 200, { "content-length": content.length - from });
    if (fault !== "break")
      return response.end(fault === "garble" ? Buffer.alloc(content.length) : content.subarray(from));
    return response.write(content.subarray(from, from + 1000), () => setTimeout(() => response.destroy(), 300));
  });
  const env = { HF_ENDPOINT: origin, URATORI_CACHE: folder(), URATORI_EMBEDDINGS_MODEL: "ferries/tiny@v1" };
  return { env, ranges, weights: join(chooseModel("embeddings", env).folder, "model.safetensors") };
}

function encoderIn(env: Record<string, string>): Encoder {
  const encoder = new Encoder(chooseModel("embeddings", env), env);
  onTestFinished(() => encoder.close());
  return encoder;
}

test("a model is downloaded when first needed, with progress, and never again", async () => {
  const { env, ranges } = await hub();
  const progress: { done: number; total: number }[] = [];
  const onProgress = (report: { stage: string; done: number; total: number }) =>
    report.stage === "download" && progress.push(report);
  expect(await encoderIn(env).run([["ferry"]], true, { onProgress })).toHaveLength(1);
  const total = Buffer.concat(Object.values(FILES)).length;
  expect(progress.at(-1)).toMatchObject({ done: total, total });
  await encoderIn(env).download();
  expect(ranges).toHaveLength(1);
});

test.each([
  [
    ["break", "break"],
    [undefined, "bytes=1000-", "bytes=2000-"],
  ],
  [
    ["break", "ignore range"],
    [undefined, "bytes=1000-"],
  ],
  [["garble"], [undefined, undefined]],
] as const)("after %j the file still arrives whole", async (faults, asked) => {
  const { env, ranges, weights } = await hub(...faults);
  await encoderIn(env).download();
  expect(ranges).toEqual(asked);
  expect(readFileSync(weights)).toEqual(WEIGHTS);
});

test("a file that never matches its hash is not kept, and ours are held to the hashes that we pinned", async () => {
  const { env, weights } = await hub("garble", "garble", "garble");
  await expect(encoderIn(env).download()).rejects.toThrow(/model.safetensors does not match its checksum/);
  expect(existsSync(weights)).toBe(false);
  await expect(encoderIn({ ...env, URATORI_EMBEDDINGS_MODEL: "" }).download()).rejects.toThrow(
    /config.json does not match/,
  );
});

test("a file that was damaged on disk is fetched again", async () => {
  const { env, weights } = await hub();
  await encoderIn(env).download();
  writeFileSync(weights, WEIGHTS.subarray(0, 500));
  expect(encoderIn(env).isOnDisk).toBe(false);
  await encoderIn(env).download();
  expect(readFileSync(weights)).toEqual(WEIGHTS);
});

test("several processes download one copy, through the user's proxy, and doctor shows it", async () => {
  const { env, ranges } = await hub("break");
  const others = { URATORI_RERANKER_MODEL: folder(), URATORI_ENTAILMENT_MODEL: folder(), URATORI_ENCODERS: "auto" };
  const proxied = { ...env, ...others, HF_ENDPOINT: "http://hub.test", HTTP_PROXY: env.HF_ENDPOINT };
  const runs = await Promise.all([1, 2].map(() => uratori(["index"], { env: proxied })));
  expect(runs.map(({ code }) => code)).toEqual([0, 0]);
  expect(ranges).toEqual([undefined, "bytes=1000-"]);
  expect((await uratori(["doctor"], { env: proxied })).out).toMatch(/✓ embeddings +ferries\/tiny/);
});

test("offline, a call fails with the cause, and later ones do not wait again", async () => {
  const encoder = encoderIn({ HF_ENDPOINT: await stoppedServer(), URATORI_CACHE: folder() });
  await expect(encoder.run([["ferry"]], true)).rejects.toThrow(/could not be downloaded \(ECONNREFUSED\)/);
  expect(encoder.obstacle(true)).toMatchObject({ code: "encoder_download_failed" });
});
