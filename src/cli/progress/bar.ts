import type { WorkProgress } from "../../core/event.ts";
import { inLanguage } from "../../core/language.ts";
import { ENCODER_NAMES } from "../../encoders/messages.ts";
import type { Display } from "./display.ts";

const WIDTH = 20;
/** Where nothing can be redrawn, a line for each of so many parts of the work. */
const PLAIN_STEPS = 4;

const megabytes = (bytes: number): string => String(Math.round(bytes / 1e6));

function describe({ encoder, stage, done, total }: WorkProgress, lang: string): string {
  const filled = Math.round((WIDTH * done) / total);
  const bar = "█".repeat(filled) + "░".repeat(WIDTH - filled);
  if (!encoder)
    return `${inLanguage(lang, { en: "Reading the files", ja: "ファイルを読み込み中" })} ${bar} ${done}/${total}`;
  const { en, ja } = ENCODER_NAMES[encoder];
  return stage === "download"
    ? `${inLanguage(lang, { en: `Downloading the ${en}`, ja: `${ja}を取得中` })} ${bar} ${megabytes(done)}/${megabytes(total)} MB`
    : `${inLanguage(lang, { en: `Reading with the ${en}`, ja: `${ja}で処理中` })} ${bar} ${done}/${total}`;
}

/** Downloads and long work, as bars. */
export class ProgressBars {
  readonly #display: Display;
  readonly #underway = new Map<string, { line: string; step: number }>();

  constructor(display: Display) {
    this.#display = display;
  }

  /** For the display's status. */
  get lines(): string[] {
    return [...this.#underway.values()].map(({ line }) => line);
  }

  update(progress: WorkProgress, lang: string): void {
    const { encoder, stage, done, total } = progress;
    const key = `${encoder} ${stage}`;
    const [line, step] = [describe(progress, lang), Math.floor((PLAIN_STEPS * done) / total)];
    const isKept = this.#display.isLive
      ? stage === "download" && done === total
      : step !== this.#underway.get(key)?.step;
    if (isKept) this.#display.line(line);
    if (done === total) this.#underway.delete(key);
    else this.#underway.set(key, { line, step });
  }
}
