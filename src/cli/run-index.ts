import type { EncoderProgress } from "../core/encoders.ts";
import { EXIT } from "./exit.ts";
import type { Flags } from "./flags.ts";
import { ProgressBars } from "./progress/bar.ts";
import { openDisplay } from "./progress/display.ts";
import { withAgent } from "./with-agent.ts";

export function runIndex(flags: Flags): Promise<void> {
  return withAgent(flags, async (agent, { signal }) => {
    const display = await openDisplay(flags.log);
    const bars = new ProgressBars(display);
    const onProgress = (progress: EncoderProgress): void => {
      bars.update(progress, "en");
      display.status(bars.lines);
    };
    try {
      const { encoders } = await agent.index({ onProgress });
      display.line(encoders.length > 0 ? "The encoders are ready." : "The encoders are off, so none was downloaded.");
      return EXIT.ok;
    } catch (error) {
      if (signal.aborted) return EXIT.interrupted;
      throw error;
    } finally {
      display.close();
    }
  });
}
