import { message } from "../../core/messages.ts";

export const credentialsMasked = message<{ file: string }>("credentials_masked", {
  en: ({ file }) => `Passwords or keys in ${file} were masked.`,
  ja: ({ file }) => `${file} に含まれるパスワードや鍵を伏せました。`,
});
