import { message } from "../core/messages.ts";

export const outsideRoots = message<{ name: string; roots: string[] }>("outside_roots", {
  en: ({ name }) => `"${name}" is not among the files that this server was started with.`,
  ja: ({ name }) => `「${name}」は、このサーバーの起動時に指定されたファイルに含まれません。`,
  advice: {
    en: ({ roots }) =>
      roots.length > 0 ? `Name a path within: ${roots.join(", ")}` : "Start the server with --docs or --data.",
    ja: ({ roots }) =>
      roots.length > 0
        ? `次の中のパスを指定してください: ${roots.join("、")}`
        : "--docs か --data を付けてサーバーを起動してください。",
  },
});

export const notOwnRun = message<{ id: string }>("not_own_run", {
  en: ({ id }) => `This server started no run ${id}.`,
  ja: ({ id }) => `実行 ${id} は、このサーバーが開始したものではありません。`,
  advice: {
    en: ({ id }) => `For an earlier one: uratori runs show ${id}`,
    ja: ({ id }) => `以前の実行は uratori runs show ${id} で表示できます。`,
  },
});
