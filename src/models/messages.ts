import { message } from "../core/messages.ts";
import type { Notice } from "../core/result.ts";

/** `role` is "embeddings" for the model that makes vectors. */
type Named = { role: string; model: string };

export const JAPANESE_ROLES: Record<string, string> = {
  planner: "計画",
  replanner: "再計画",
  researcher: "調査",
  executor: "実行",
  analyst: "分析",
  writer: "執筆",
  reviewer: "レビュー",
  judge: "判定",
};
type FailureValues = Named & { said: string };

const flagFor = (role: string): string =>
  role === "embeddings" ? "--embeddings PROVIDER/NAME" : `--model or --role ${role}=PROVIDER/NAME`;
const en = ({ role, model }: Named): string => `${role}${role.endsWith("s") ? "" : "'s"} model, ${model}`;
const ja = ({ role, model }: Named): string => `${JAPANESE_ROLES[role] ?? role}用のモデル（${model}）`;

const CHOOSE_ANOTHER = {
  en: ({ role }: Named) => `Choose another model with ${flagFor(role)}.`,
  ja: ({ role }: Named) => `${flagFor(role).replace(" or ", " か ")} で別のモデルを選んでください。`,
};

export const modelOfRole = message<Named>("model_of_role", { en: (named) => `the ${en(named)}`, ja });

export const unknownProvider = message<{ model: string; providers: string[] }>("unknown_provider", {
  en: ({ model }) => `The model "${model}" names no provider that serves this.`,
  ja: ({ model }) => `モデル「${model}」には、利用できるプロバイダーの名前がありません。`,
  advice: {
    en: ({ providers }) => `Write PROVIDER/NAME. The providers are ${providers.join(", ")}.`,
    ja: ({ providers }) => `PROVIDER/NAME の形で指定してください。プロバイダーは ${providers.join("、")} です。`,
  },
});

export const unknownRole = message<{ role: string; roles: string[] }>("unknown_role", {
  en: ({ role }) => `There is no role "${role}".`,
  ja: ({ role }) => `「${role}」という役割はありません。`,
  advice: {
    en: ({ roles }) => `The roles are ${roles.join(", ")}.`,
    ja: ({ roles }) => `役割は ${roles.join("、")} です。`,
  },
});

export const badModel = message("bad_model", {
  en: () => "The model is neither a name nor a LangChain chat model.",
  ja: () => "モデルが、名前でも LangChain のチャットモデルでもありません。",
  advice: {
    en: () => "Pass PROVIDER/NAME, or the chat model itself rather than a chain or a binding made from it.",
    ja: () => "PROVIDER/NAME か、チェーンなどに包む前のチャットモデルそのものを渡してください。",
  },
});

const priceSetting = (model: string): string =>
  `"modelSettings": { "${model}": { "price": { "input": 3, "output": 15 } } }`;

export const unknownPrice = message<{ model: string }>("unknown_price", {
  en: ({ model }) => `A cost limit cannot be kept, because the price of ${model} is unknown.`,
  ja: ({ model }) => `${model} の料金が分からないため、費用の上限を守れません。`,
  advice: {
    en: ({ model }) =>
      `Give its price in US dollars per million tokens in uratori.config.json, as in ${priceSetting(model)}, or limit tokens instead.`,
    ja: ({ model }) =>
      `uratori.config.json に ${priceSetting(model)} のように100万トークンあたりの米ドル料金を書くか、トークン数で制限してください。`,
  },
});

export const needsWorkspace = message<FailureValues>("needs_workspace", {
  en: (v) => `The ${en(v)}, needs the id of a workspace that its key may use (${v.said}).`,
  ja: (v) => `${ja(v)}には、キーで利用できるワークスペースの ID が必要です（${v.said}）。`,
  advice: {
    en: () => "Set ANTHROPIC_WORKSPACE_ID, then continue with `uratori runs resume`.",
    ja: () => "ANTHROPIC_WORKSPACE_ID を設定し、`uratori runs resume` で再開してください。",
  },
});

export const unknownModel = message<FailureValues & { addressName: string }>("unknown_model", {
  en: (v) => `The ${en(v)}, was not found (${v.said}).`,
  ja: (v) => `${ja(v)}が見つかりません（${v.said}）。`,
  advice: {
    en: (v) =>
      `${v.model.startsWith("ollama/") ? `Run \`ollama pull ${v.model.slice(7)}\`` : `Check the name and ${v.addressName}`}, or choose another model with ${flagFor(v.role)}.`,
    ja: (v) =>
      `${v.model.startsWith("ollama/") ? `\`ollama pull ${v.model.slice(7)}\` を実行する` : `名前と ${v.addressName} を確かめる`}か、${CHOOSE_ANOTHER.ja(v)}`,
  },
});

export const requestRejected = message<FailureValues>("request_rejected", {
  en: (v) => `The ${en(v)}, rejected the request (${v.said}).`,
  ja: (v) => `${ja(v)}がリクエストを受け付けませんでした（${v.said}）。`,
  advice: CHOOSE_ANOTHER,
});

export const refused = message<FailureValues>("refused", {
  en: (v) => `The ${en(v)}, declined to answer (${v.said}).`,
  ja: (v) => `${ja(v)}が回答を拒否しました（${v.said}）。`,
  advice: CHOOSE_ANOTHER,
});

export const noTools = message<FailureValues>("no_tools", {
  en: (v) => `The ${en(v)}, cannot call tools (${v.said}).`,
  ja: (v) => `${ja(v)}はツールを呼び出せません（${v.said}）。`,
  advice: CHOOSE_ANOTHER,
});

export const contextOverflow = message<FailureValues>("context_overflow", {
  en: (v) => `Even the shortest prompt overflows the ${en(v)} (${v.said}).`,
  ja: (v) => `最も短いプロンプトでも、${ja(v)}の上限を超えます（${v.said}）。`,
  advice: {
    en: ({ role }) => `Give it a larger context window, or choose another model with ${flagFor(role)}.`,
    ja: (v) => `コンテキストを広げるか、${CHOOSE_ANOTHER.ja(v)}`,
  },
});

/** `settings` are those that decide where the request went. */
export const modelUnreachable = message<FailureValues & { origin: string; settings: string[] }>("model_unreachable", {
  en: (v) => `The ${en(v)}, cannot be reached${v.origin && ` at ${v.origin}`} (${v.said}).`,
  ja: (v) => `${ja(v)}に接続できません（${[v.origin, v.said].filter(Boolean).join("、")}）。`,
  advice: {
    en: ({ settings }) =>
      `Start the server, or check ${["the network", ...settings].join(" and ")}. Then continue with \`uratori runs resume\`.`,
    ja: ({ settings }) =>
      `サーバーを起動するか、${["ネットワーク", ...settings].join("、")} を確かめ、\`uratori runs resume\` で再開してください。`,
  },
});

export const modelOutage = message<FailureValues>("model_outage", {
  en: (v) => `The ${en(v)}, kept failing (${v.said}).`,
  ja: (v) => `${ja(v)}でエラーが続きました（${v.said}）。`,
  advice: {
    en: () => "Once it is back, continue with `uratori runs resume`.",
    ja: () => "復旧したら `uratori runs resume` で再開してください。",
  },
});

export const emptyReply = message("empty_reply", { en: () => "it was empty", ja: () => "応答が空でした" });
export const cutReply = message("cut_reply", { en: () => "it was cut off", ja: () => "応答が途中で切れました" });
export const malformedReply = message("malformed_reply", {
  en: () => "it was not in the form that was asked for",
  ja: () => "求めた形式ではありませんでした",
});

export const unusableReply = message<Named & { fault: Notice }>("unusable_reply", {
  en: (v) => `The ${en(v)}, gave no usable reply: ${v.fault.message}.`,
  ja: (v) => `${ja(v)}から有効な応答が得られませんでした（${v.fault.message}）。`,
  advice: CHOOSE_ANOTHER,
});

export const promptShortened = message<Named>("prompt_shortened", {
  en: (v) =>
    `The ${v.role} (${v.model}) saw only part of its material, to stay within the model's limits and the budget.`,
  ja: (v) => `モデルの上限と予算に収めるため、${ja(v)}には資料の一部だけを渡しました。`,
});

export const stoodIn = message<{ cause: Notice }>("stand_in", {
  en: ({ cause }) => `${cause.message} The run went on without it.`,
  ja: ({ cause }) => `${cause.message}モデルなしで続行しました。`,
});
