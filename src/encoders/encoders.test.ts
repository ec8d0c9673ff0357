import { expect, onTestFinished, test } from "vitest";
import { folder } from "../../test/support/files.ts";
import { softmax, tinyModel } from "../../test/support/tiny-encoders.ts";
import type { EncoderKind } from "../core/encoders.ts";
import { LocalEncoders } from "./encoders.ts";

const LONG = "the ferry runs late at dawn the pier rests at dawn the ferry rests";

function encodersWith(kind: EncoderKind, files: Record<string, Buffer | string>) {
  const env = { URATORI_CACHE: folder(), URATORI_ENCODER_THREADS: "1" };
  const local = new LocalEncoders({ ...env, [`URATORI_${kind.toUpperCase()}_MODEL`]: folder(files) });
  onTestFinished(() => local.close());
  return { local, encoders: local.open({ mayDownload: false }) };
}

test("an embedding is the mean of the tokens' vectors, at length 1", async () => {
  const { files, compute } = tinyModel("bert");
  const texts = ["the ferry runs", LONG, "pier", "dawn", "late"];
  const vectors = await encodersWith("embeddings", files).encoders.embed(texts);
  for (const [at, text] of texts.entries()) {
    const mean = compute(text);
    const cosine = mean.reduce((sum, value, index) => sum + value * vectors[at]![index]!, 0) / Math.hypot(...mean);
    expect(cosine).toBeCloseTo(1, 2);
  }
});

test.each(["xlm-roberta", "bert"] as const)("a %s reranker gives its classifier's logit", async (family) => {
  const { files, compute } = tinyModel(family, ["score"]);
  const texts = [LONG, "pier", "ferry rests"];
  const scores = await encodersWith("reranker", files).encoders.rerank("the ferry", texts);
  expect(scores).toEqual(texts.map((text) => expect.closeTo(compute("the ferry", text)[0]!, 1)));
});

test("entailment follows the model's own order of labels, at near and far distances, from 16-bit weights", async () => {
  const { files, compute } = tinyModel("deberta-v2", ["CONTRADICTION", "neutral", "entailment"]);
  const { encoders } = encodersWith("entailment", files);
  const verdictOn = async (premise: string, hypothesis: string) =>
    (await encoders.entail([{ premise, hypothesis }]))[0];

  for (const premise of ["the ferry", LONG]) {
    const [contradiction, neutral, entailment] = softmax(compute(premise, "pier rests")).map((share) =>
      expect.closeTo(share, 4),
    );
    expect(await verdictOn(premise, "pier rests")).toEqual({ entailment, neutral, contradiction });
  }
  const plain = await verdictOn("the ferry", "pier rests");
  expect(await verdictOn("the [SEP] ferry", "pier rests"), "a control token is no word").toEqual(plain);
  const cut = `${LONG} the ferry runs late at`;
  expect(await verdictOn(`${cut} dawn dawn`, "pier rests"), "a long premise is cut").toEqual(
    await verdictOn(cut, "pier rests"),
  );
  const unread = { entailment: 0, neutral: 1, contradiction: 0 };
  expect(await verdictOn(LONG, LONG), "half a hypothesis confirms nothing").toEqual(unread);
});

test("a crash costs the call that it ends, and the next call starts the model again", async () => {
  const { local, encoders } = encodersWith("embeddings", tinyModel("bert").files);
  const before = await encoders.embed(["ferry"]);
  const interrupted = encoders.embed(Array(10_000).fill(LONG));
  process.kill(local.each.embeddings.pid!, "SIGKILL");
  await expect(interrupted).rejects.toMatchObject({ name: "EncoderError", code: "encoder_failed" });
  expect(await encoders.embed(["ferry"])).toEqual(before);
});

test("long work reports its progress, and stops with its signal", async () => {
  const { encoders } = encodersWith("embeddings", tinyModel("bert").files);
  const control = new AbortController();
  const call = { signal: control.signal, onProgress: (progress: object) => control.abort(progress) };
  await expect(encoders.embed(Array(1_000_000).fill(LONG), call)).rejects.toMatchObject({
    stage: "encode",
    total: 1_000_000,
  });
});

test.each([
  ["of another kind", tinyModel("bert").files, /no label named entailment/],
  ["of another family", { "config.json": '{"model_type":"gpt2"}' }, /no BERT, RoBERTa or DeBERTa v3 model/],
  ["that is empty", {}, /ENOENT.*'…\/config.json'/],
])("a folder %s fails with the cause, and is not tried for ever", async (_, files, cause) => {
  const { encoders } = encodersWith("entailment", files);
  for (let tries = 0; tries < 2; tries++) {
    await expect(encoders.entail([{ premise: "ferry", hypothesis: "pier" }])).rejects.toThrow(cause);
  }
  expect(encoders.isAvailable("entailment")).toBe(false);
});

test("a model that is not on disk is not waited for where downloads are not allowed", async () => {
  const { encoders } = encodersWith("embeddings", {});
  expect(encoders.isAvailable("reranker")).toBe(false);
  await expect(encoders.rerank("ferry", ["pier"])).rejects.toMatchObject({ code: "encoder_missing" });
  expect(() => new LocalEncoders({ URATORI_RERANKER_MODEL: "../../no/such/folder" })).toThrow(/URATORI_RERANKER_MODEL/);
});
