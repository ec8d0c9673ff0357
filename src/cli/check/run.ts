import { reword } from "../../core/messages.ts";
import { EXIT, exitCodeOf } from "../exit.ts";
import type { Flags } from "../flags.ts";
import { follow, show } from "../follow.ts";
import { withAgent } from "../with-agent.ts";
import { lint, problemsOf } from "./lint.ts";
import { readManuscript } from "./manuscript.ts";

export async function runCheck(file: string, flags: Flags): Promise<void> {
  const manuscript = await readManuscript(file);
  return withAgent(flags, async (agent, { strict }) => {
    const result = await follow(agent, agent.check(manuscript.text), flags);
    const notes = manuscript.notes?.map((note) => reword(note, result.lang, { advice: true })) ?? [];
    show({ ...result, warnings: [...notes, ...result.warnings] }, flags, result.text && lint(result, manuscript));
    const fails = problemsOf(result).some(({ status }) => strict || status === "unsupported");
    return fails ? EXIT.incomplete : exitCodeOf(result.status);
  });
}
