import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { builtFile } from "../core/built-file.ts";
import { giveWay } from "../core/waiting.ts";
import { parseMarkdownInTurns } from "../text/markdown.ts";
import { readManuscript } from "./content/manuscript.ts";
import type { ReportInput } from "./input.ts";
import { ReportView } from "./view/report.tsx";
import { type FileUrl, sceneOf } from "./view/scene.ts";

const IMAGE_TYPES: Record<string, string> = { png: "image/png", svg: "image/svg+xml" };
/** Data beyond this size is linked to in the run's folder, so that the page stays small enough to send. */
const LARGEST_EMBEDDED_DATA = 512 * 1024;

function embedded(files: ReportInput["files"]): FileUrl {
  return (name) => {
    const bytes = files.get(name);
    if (!bytes) return undefined;
    const imageType = IMAGE_TYPES[name.slice(name.lastIndexOf(".") + 1)];
    if (!imageType && bytes.length > LARGEST_EMBEDDED_DATA) return name.split("/").map(encodeURIComponent).join("/");
    return `data:${imageType ?? "application/octet-stream"};base64,${Buffer.from(bytes).toString("base64")}`;
  };
}

/** Browsers hash an inline element after normalising its line ends. */
async function asset(name: string): Promise<{ text: string; hash: string }> {
  const text = (await readFile(builtFile(name), "utf8")).replaceAll("\r\n", "\n");
  return { text, hash: `'sha256-${createHash("sha256").update(text).digest("base64")}'` };
}

/** The report as one file that loads nothing from anywhere, and reads and prints without its script. */
export async function renderHtml({ result, evidence, files }: ReportInput): Promise<string> {
  const [style, script] = await Promise.all([asset("report.css"), asset("report-client.js")]);
  const policy = `default-src 'none'; img-src data:; style-src ${style.hash}; script-src ${script.hash}; base-uri 'none'; form-action 'none'`;
  const scene = sceneOf(readManuscript(result, await parseMarkdownInTurns(result.text)), evidence, embedded(files));
  await giveWay();
  const svgOf = (picture: string): string => new TextDecoder().decode(files.get(picture.replace(/png$/, "svg")));
  const page = h(
    "html",
    { lang: result.lang, class: "report-page" },
    h(
      "head",
      null,
      h("meta", { charset: "utf-8" }),
      h("meta", { "http-equiv": "Content-Security-Policy", content: policy }),
      h("meta", { name: "viewport", content: "width=device-width, initial-scale=1" }),
      h("meta", { name: "referrer", content: "no-referrer" }),
      h("title", null, scene.title),
      h("style", { dangerouslySetInnerHTML: { __html: style.text } }),
    ),
    h(
      "body",
      null,
      h("main", null, h(ReportView, { scene: { ...scene, svgOf } })),
      h("script", { type: "module", dangerouslySetInnerHTML: { __html: script.text } }),
    ),
  );
  return `<!doctype html>\n${renderToString(page)}\n`;
}
