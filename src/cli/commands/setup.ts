import { type Command, Option } from "commander";
import type { Diagnosis } from "../../agent/doctor.ts";
import { EXIT } from "../exit.ts";
import { type Flags, modelFlags, sourceFlags, withFlags } from "../flags.ts";
import { note, print, printJson } from "../terminal.ts";
import { describeGuarded, type Guarded } from "../trust/guarded.ts";

const MARKS = { ok: "✓", missing: "–", broken: "✗" };

function asDiagnosis({ file, name }: Guarded): Diagnosis {
  const remedy = "If it is yours, run `uratori trust`.";
  return { area: "This folder", name: "untrusted", state: "broken", detail: `${name} in ${file}`, remedy };
}

function describe(findings: readonly Diagnosis[]): string {
  return findings
    .flatMap(({ area, name, state, detail, remedy }, index) => {
      const [first, ...rest] = [detail, remedy].filter(Boolean);
      const heading = findings[index - 1]?.area === area ? [] : [`${index > 0 ? "\n" : ""}${area}`];
      return [
        ...heading,
        `  ${MARKS[state]} ${name.padEnd(11)} ${first}`,
        ...rest.map((line) => `${" ".repeat(16)}${line}`),
      ];
    })
    .join("\n");
}

export function addDoctorCommand(program: Command): void {
  withFlags(
    program.command("doctor").description("show what is set up, and what to do about the rest"),
    modelFlags(),
    sourceFlags(),
    new Option("--json", "print the findings as JSON"),
  ).action(async (flags: Flags) => {
    const [{ diagnose }, { loadSettings }, { readFolder }] = await Promise.all([
      import("../../agent/doctor.ts"),
      import("../settings.ts"),
      import("../folder-settings.ts"),
    ]);
    const findings = [...readFolder().untrusted.map(asDiagnosis), ...(await diagnose(loadSettings(flags)))];
    if (flags.json) printJson(findings);
    else print(describe(findings));
    process.exitCode = findings.some(({ state }) => state === "broken") ? EXIT.usage : EXIT.ok;
  });
}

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
