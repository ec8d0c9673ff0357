import { message } from "../core/messages.ts";

export const unknownUpload = message<{ name: string }>("unknown_upload", {
  en: ({ name }) => `There is no upload "${name}".`,
  ja: ({ name }) => `アップロードされた「${name}」が見つかりません。`,
  advice: { en: () => "Upload the file again.", ja: () => "もう一度アップロードしてください。" },
});
