import type { Result, ResultFile } from "../../src/core/result.ts";
import { filePath, getBlob } from "../api.ts";

/** Long enough for a browser to have started saving. */
const KEEP_URL_MS = 60_000;

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = (): void => resolve(String(reader.result));
    reader.onerror = (): void => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

interface ChartFile {
  /** A data: URL. Unlike a blob: URL, it never has this page's origin. */
  url: string;
  svg?: string;
}

/** A run's pictures by name. */
export async function loadCharts({ id, files }: Result, signal: AbortSignal): Promise<Map<string, ChartFile>> {
  const images = files.filter(({ kind }) => kind === "png" || kind === "svg");
  const load = async ({ name, kind }: ResultFile): Promise<[string, ChartFile]> => {
    const blob = await getBlob(filePath(id, name), signal);
    return [name, { url: await dataUrlOf(blob), svg: kind === "svg" ? await blob.text() : undefined }];
  };
  return new Map(await Promise.all(images.map(load)));
}

/** Saves a file of the API. A plain link could not, as it sends no token. */
export async function download(path: string, name: string): Promise<void> {
  // With its own type, an HTML or SVG blob could be opened in this page's origin.
  const href = URL.createObjectURL(new Blob([await getBlob(path)], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
