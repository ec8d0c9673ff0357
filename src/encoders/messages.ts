import { message } from "../core/messages.ts";

export const encodersOff = message("encoders_off", {
  en: () => "The encoders are off, so this run compared words, not meanings.",
  ja: () => "エンコーダーが無効のため、意味ではなく語句で照合しました。",
});
