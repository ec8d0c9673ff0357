// A chart's SVG file holds an invisible shape for each mark, titled with its values. Here they lie over its picture.
import type { VNode } from "preact";

const VIEW_BOX = /^<svg [^>]*viewBox="([\d. ]+)"/;
const TARGET = /<path class="value" d="([\w .-]+)"><title>([^<]*)<\/title>/g;

/** Only shapes and text are taken from the file, never its markup. */
export function Values({ svg = "" }: { svg?: string }): VNode | null {
  const targets = [...svg.matchAll(TARGET)].map(([, shape, escaped = ""], index) => (
    <path key={index} d={shape} data-values={escaped.replace(/&#(\d\d);/g, (_, code) => String.fromCharCode(code))} />
  ));
  if (targets.length === 0) return null;
  return (
    <svg class="values" viewBox={VIEW_BOX.exec(svg)?.[1]} preserveAspectRatio="none" aria-hidden="true">
      {targets}
    </svg>
  );
}
