// Every message that the product can send, loaded so that the page can put it into its own language.
import "../../src/agent/messages.ts";
import "../../src/analysis/charts/messages.ts";
import "../../src/analysis/messages.ts";
import "../../src/core/service-messages.ts";
import "../../src/encoders/messages.ts";
import "../../src/mcp/messages.ts";
import "../../src/models/messages.ts";
import "../../src/readers/credentials/messages.ts";
import "../../src/readers/data-messages.ts";
import "../../src/readers/messages.ts";
import "../../src/readers/workbook/messages.ts";
import "../../src/runs/messages.ts";
import "../../src/search/local/messages.ts";
import "../../src/search/messages.ts";
import "../../src/search/web/messages.ts";
import "../../src/server/messages.ts";
import "../../src/store/messages.ts";
import "../../src/tables/messages.ts";
import "../../src/tools/messages.ts";
import "../../src/verify/messages.ts";
import "../../src/verify/values/messages.ts";
import "../../src/workflows/analyze/messages.ts";
import "../../src/workflows/ask/messages.ts";
import "../../src/workflows/check/messages.ts";
import "../../src/workflows/extracts/messages.ts";
import "../../src/workflows/grounding/messages.ts";
import "../../src/workflows/kit/messages.ts";
import "../../src/workflows/research/messages.ts";
import "../../src/workflows/solve/messages.ts";
import "../../src/workflows/write/messages.ts";
import { message } from "../../src/core/messages.ts";

export const offline = message("offline", {
  en: () => "The server cannot be reached just now. Nothing is lost.",
  ja: () => "サーバーに接続できません。入力や作業の内容は失われていません。",
});

export const tooManyFiles = message<{ most: number }>("too_many_files", {
  en: ({ most }) => `A request can have ${most} files at most, so these were not added. Choose fewer.`,
  ja: ({ most }) => `1 回の依頼に添付できるのは ${most} ファイルまでのため、追加しませんでした。数を絞ってください。`,
});

export const emptyFolder = message("empty_folder", {
  en: () => "The folder has no files in it.",
  ja: () => "フォルダーにファイルがありません。",
});
