import { message } from "../../core/messages.ts";

export const notAccepted = message("not_accepted", {
  en: () => "The reviewer did not accept the answer within the tries allowed. This is the last one.",
  ja: () => "試行回数の上限までにレビューを通過しませんでした。最後の回答を示します。",
});
