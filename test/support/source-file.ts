import type { SourceFile } from "../../src/readers/file.ts";

export function sourceFile(name: string, content: string | Uint8Array, contentType?: string): SourceFile {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  return { bytes, name, uri: `https://example.com/files/${name}`, contentType };
}
