import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { EncoderKind } from "../core/encoders.ts";
import { UsageError } from "../core/errors.ts";
import type { Env } from "../core/request.ts";
import { badEncoderName } from "./messages.ts";

export const MODEL_FILES = ["config.json", "tokenizer.json", "model.safetensors"] as const;
export type ModelFile = (typeof MODEL_FILES)[number];

/** A model on Hugging Face. Ours are pinned to a commit and to each file's size and SHA-256. */
export interface HubModel {
  repository: string;
  revision: string;
  files?: Record<ModelFile, { bytes: number; sha256: string }>;
}

export interface EncoderChoice {
  kind: EncoderKind;
  /** The repository and revision, or the user's folder. */
  name: string;
  folder: string;
  /** Absent for the user's own folder, which is only ever read. */
  hub?: HubModel;
}

const DEFAULTS: Record<EncoderKind, HubModel> = {
  embeddings: {
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    files: {
      "config.json": { bytes: 645, sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e" },
      "tokenizer.json": { bytes: 9081518, sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8" },
      "model.safetensors": {
        bytes: 470641600,
        sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
      },
    },
  },
  reranker: {
    repository: "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    revision: "1427fd652930e4ba29e8149678df786c240d8825",
    files: {
      "config.json": { bytes: 891, sha256: "cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77" },
      "tokenizer.json": { bytes: 17082660, sha256: "62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626" },
      "model.safetensors": {
        bytes: 470592698,
        sha256: "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4",
      },
    },
  },
  entailment: {
    repository: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    files: {
      "config.json": { bytes: 1093, sha256: "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b" },
      "tokenizer.json": { bytes: 16316151, sha256: "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a" },
      "model.safetensors": {
        bytes: 557652046,
        sha256: "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
      },
    },
  },
};

const HUB_NAME = /^(?<repository>\w[\w.-]*\/\w[\w.-]*)(?:@(?<revision>\w[\w.-]*))?$/;

/** The size of the whole download, where it is known beforehand. */
export function downloadBytes({ hub }: EncoderChoice): number | undefined {
  return hub?.files && Object.values(hub.files).reduce((sum, { bytes }) => sum + bytes, 0);
}

/** Ours, unless URATORI_ENTAILMENT_MODEL or its like names a folder, or another model as OWNER/NAME[@REVISION]. */
export function chooseModel(kind: EncoderKind, env: Env): EncoderChoice {
  const variable = `URATORI_${kind.toUpperCase()}_MODEL`;
  const named = env[variable];
  if (named && existsSync(named)) return { kind, name: resolve(named), folder: resolve(named) };

  const { repository, revision = "main" } = named ? (HUB_NAME.exec(named)?.groups ?? {}) : DEFAULTS[kind];
  if (!repository) throw badEncoderName.error(UsageError, { variable });
  const cache = resolve(env.URATORI_CACHE || join(homedir(), ".cache", "uratori"));
  return {
    kind,
    name: `${repository}@${revision}`,
    folder: join(cache, "encoders", repository.replace("/", "--"), revision),
    hub: named ? { repository, revision } : DEFAULTS[kind],
  };
}
