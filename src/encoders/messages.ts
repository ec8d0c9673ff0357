import type { EncoderKind } from "../core/encoders.ts";
import { message } from "../core/messages.ts";

export const ENCODER_NAMES: Record<EncoderKind, { en: string; ja: string }> = {
  embeddings: { en: "embedding encoder", ja: "埋め込みエンコーダー" },
  reranker: { en: "reranking encoder", ja: "再順位付けエンコーダー" },
  entailment: { en: "entailment encoder", ja: "含意エンコーダー" },
};

type About = { encoder: EncoderKind };

const BY_WORDS = { en: "so words were compared, not meanings", ja: "意味ではなく語句で照合しました" };

export const encodersOff = message("encoders_off", {
  en: () => `The encoders are off, ${BY_WORDS.en}.`,
  ja: () => `エンコーダーが無効のため、${BY_WORDS.ja}。`,
});

export const encoderMissing = message<About>("encoder_missing", {
  en: ({ encoder }) => `The ${ENCODER_NAMES[encoder].en} is not downloaded, ${BY_WORDS.en}.`,
  ja: ({ encoder }) => `${ENCODER_NAMES[encoder].ja}が未取得のため、${BY_WORDS.ja}。`,
  advice: { en: () => "`uratori index` downloads it.", ja: () => "`uratori index` で取得できます。" },
});

export const downloadFailed = message<About & { reason: string }>("encoder_download_failed", {
  en: ({ encoder, reason }) => `The ${ENCODER_NAMES[encoder].en} could not be downloaded (${reason}).`,
  ja: ({ encoder, reason }) => `${ENCODER_NAMES[encoder].ja}を取得できませんでした（${reason}）。`,
  advice: {
    en: () => "Until `uratori index` can fetch it, words are compared, not meanings.",
    ja: () => "`uratori index` で取得できるまでは、意味ではなく語句で照合します。",
  },
});

export const encoderFailed = message<About & { reason: string }>("encoder_failed", {
  en: ({ encoder, reason }) => `The ${ENCODER_NAMES[encoder].en} failed (${reason}), ${BY_WORDS.en}.`,
  ja: ({ encoder, reason }) => `${ENCODER_NAMES[encoder].ja}が停止したため（${reason}）、${BY_WORDS.ja}。`,
});

export const badEncoderName = message<{ variable: string }>("bad_encoder", {
  en: ({ variable }) => `${variable} names neither a folder nor a model.`,
  ja: ({ variable }) => `${variable} はフォルダーでもモデル名でもありません。`,
  advice: {
    en: () => "Give a folder with config.json, tokenizer.json and model.safetensors, or OWNER/NAME on Hugging Face.",
    ja: () =>
      "config.json、tokenizer.json、model.safetensors のあるフォルダーか、Hugging Face の OWNER/NAME を指定してください。",
  },
});
