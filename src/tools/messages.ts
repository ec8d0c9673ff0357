import { message } from "../core/messages.ts";

export const mcpUnreachable = message<{ server: string; said: string }>("mcp_unreachable", {
  en: ({ server, said }) => `The MCP server “${server}” could not be used: ${said}`,
  ja: ({ server, said }) => `MCP サーバー「${server}」を利用できませんでした: ${said}`,
});

export const toolsWithheld = message<{ server: string; tools: string[] }>("tools_withheld", {
  en: ({ server, tools }) => `Tools of “${server}” that are not marked read-only were left out: ${tools.join(", ")}.`,
  ja: ({ server, tools }) =>
    `「${server}」のツールのうち、読み取り専用と明示されていないものは使いません: ${tools.join("、")}。`,
  advice: {
    en: ({ server }) => `To use one, name it in mcpServers.${server}.allow.`,
    ja: ({ server }) => `使う場合は mcpServers.${server}.allow に指定してください。`,
  },
});

export const missingVariable = message<{ server: string; variable: string }>("missing_variable", {
  en: ({ server, variable }) => `The MCP server "${server}" needs ${variable}, which is not set.`,
  ja: ({ server, variable }) => `MCP サーバー「${server}」には ${variable} が必要ですが、設定されていません。`,
  advice: { en: () => "Set it in the environment or in .env.", ja: () => "環境変数か .env に設定してください。" },
});
