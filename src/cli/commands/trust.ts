import type { Command } from "commander";
import { note } from "../terminal.ts";
import { describeGuarded } from "../trust/guarded.ts";

export function addTrustCommand(program: Command): void {
  program
    .command("trust")
    .description("let this folder's .env and uratori.config.json, as they are now, name addresses and commands")
    .option("--revoke", "take the trust back")
    .action(async ({ revoke }: { revoke?: boolean }) => {
      const [{ readFolder }, { recordTrust }] = await Promise.all([
        import("../folder-settings.ts"),
        import("../trust/record.ts"),
      ]);
      const trusted = revoke ? [] : readFolder().guarded;
      recordTrust(trusted);
      if (revoke) note("This folder is no longer trusted.");
      else if (trusted.length === 0) note("This folder's settings name no address or command, so none needs trust.");
      else note(["Trusted in this folder, until they change:", ...trusted.map(describeGuarded)].join("\n"));
    });
}
