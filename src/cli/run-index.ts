import type { Indexed } from "../agent/indexing.ts";
import type { WorkProgress } from "../core/event.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { ProgressBars } from "./progress/bar.ts";
import { openDisplay } from "./progress/display.ts";
import { counted } from "./terminal.ts";
import { withAgent } from "./with-agent.ts";

function summaryOf({ encoders, files, passages, embedded }: Indexed): string[] {
  const state = encoders.length > 0 ? "The encoders are ready." : "The encoders are off, so none was downloaded.";
  if (files === 0) return [state];
  const how = embedded < passages ? "by words" : "by words and by meaning";
  return [state, `Indexed ${counted(passages, "passage")} of ${counted(files, "file")}, ${how}.`];
}

export function runIndex(flags: Flags): Promise<void> {
  return withAgent(flags, async (agent, { signal }) => {
    const display = await openDisplay(flags.log);
    const bars = new ProgressBars(display);
    const onProgress = (progress: WorkProgress): void => {
      bars.update(progress, "en");
      display.status(bars.lines);
    };
    try {
      const indexed = await agent.index({ onProgress });
      for (const { message } of indexed.warnings) display.line(`warning: ${message}`);
      for (const line of summaryOf(indexed)) display.line(line);
      return EXIT.ok;
    } catch (error) {
      if (signal.aborted) return EXIT.interrupted;
      throw error;
    } finally {
      display.close();
    }
  });
}
