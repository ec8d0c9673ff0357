// What a long run has to show before its report: how far its work has come, and the sections that are proved.
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { inLanguage } from "../../src/core/language.ts";
import type { Result } from "../../src/core/result.ts";
import { ENCODER_NAMES } from "../../src/encoders/messages.ts";
import { readManuscript } from "../../src/report/content/manuscript.ts";
import { Blocks } from "../../src/report/view/blocks.tsx";
import { sceneOf } from "../../src/report/view/scene.ts";
import { useLabels } from "../labels/context.ts";
import type { EventOf } from "./progress.ts";

const MB = 1_000_000;

export function Bar({ work: { encoder, stage, done, total } }: { work: EventOf<"progress"> }): VNode {
  const { lang, encoders, readingFiles } = useLabels();
  const isDownload = stage === "download";
  const [part, whole] = [done, total].map((count) =>
    (isDownload ? Math.round(count / MB) : count).toLocaleString(lang),
  );
  const encoderWork =
    encoder && (isDownload ? encoders.download(inLanguage(lang, ENCODER_NAMES[encoder])) : encoders.work[encoder]);
  return (
    <label class="bar">
      {encoderWork ?? readingFiles}
      <span class="small">{`${part} / ${whole}${isDownload ? " MB" : ""}`}</span>
      <progress value={done} max={total} />
    </label>
  );
}

/** The server sends a section only with its confirmed sentences. */
export function ProvedSections({ result, sections }: { result: Result; sections: EventOf<"section">[] }): VNode {
  const text = sections.map((section) => section.text).join("\n\n");
  const scene = useMemo(() => sceneOf(readManuscript({ ...result, text, claims: [] }), [], () => undefined), [text]);
  return (
    <div class="report" lang={result.lang}>
      <div class="prose">
        <Blocks scene={scene} nodes={scene.blocks} />
      </div>
    </div>
  );
}
