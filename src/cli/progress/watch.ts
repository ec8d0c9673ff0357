import type { RunEvent } from "../../core/event.ts";
import type { Flags } from "../flags.ts";
import { ProgressBars } from "./bar.ts";
import { describeEvent, describeSpending, shorten } from "./describe.ts";
import { openDisplay } from "./display.ts";

/** Shows a run's events until they end. */
export async function watch(events: AsyncIterable<RunEvent>, style: Flags["log"]): Promise<void> {
  const display = await openDisplay(style);
  const bars = new ProgressBars(display);
  const branches = new Map<string, string>();
  let [lang, node, spent, spentShown] = ["en", "", "", ""];

  try {
    for await (const event of events) {
      if (event.type === "run.started") lang = event.lang;
      if (event.type === "node.started") node = event.node.replaceAll("_", " ");
      if (event.type === "usage") spent = describeSpending(event.usage, lang);
      if (event.type === "branch.started") branches.set(event.branch, shorten(event.title, 60));
      if (event.type === "branch.finished") branches.delete(event.branch);
      if (event.type === "progress") bars.update(event, lang);

      display.event(event);
      display.status([...branches.values(), ...bars.lines, [node, spent].filter(Boolean).join(" · ")]);
      const line = describeEvent(event, lang);
      if (line) display.line(line);
      if (!display.isLive && event.type === "node.started" && spent !== spentShown) {
        display.line(`… ${node} · ${spent}`);
        spentShown = spent;
      }
    }
  } finally {
    display.close();
  }
}
