import { message } from "../../core/messages.ts";

export const assumedConstant = message<{ value: number }>("assumption", {
  en: ({ value }) => `The constant ${value} is an assumption: it is in neither the request nor the sources.`,
  ja: ({ value }) => `定数 ${value} は仮定です。依頼にも資料にもありません。`,
});
