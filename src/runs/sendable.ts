import { reword } from "../core/messages.ts";
import type { LabelledEvidence, SourceRef } from "../core/passage.ts";
import type { Notice, Result } from "../core/result.ts";
import { hashEvidence } from "../evidence/ledger.ts";
import type { ReportInput } from "../report/input.ts";

/** Gives each file its name, and as few of its folders as tell it from the others: local:/2024/sales.csv. */
function shortAddresses(uris: readonly string[]): Map<string, string> {
  const paths = [...new Set(uris.filter((uri) => uri.startsWith("file:")))];
  const tail = (uri: string, depth: number): string => uri.split("/").slice(-depth).join("/");
  return new Map(
    paths.map((uri) => {
      let depth = 1;
      while (paths.some((other) => other !== uri && tail(other, depth) === tail(uri, depth))) depth++;
      return [uri, `local:/${tail(uri, depth)}`];
    }),
  );
}

/** What a claim cites, and the result behind each CSV file. */
function citedEvidence({ result, evidence }: ReportInput): LabelledEvidence[] {
  const labels = new Set(result.claims.flatMap((claim) => claim.evidence.map(({ id }) => id)));
  const queries = new Set(result.files.map(({ name }) => name.replace(/^data\/(.+)\.csv$/, "query:$1")));
  return evidence.filter(({ label, source }) => labels.has(label) || queries.has(source.uri));
}

/** A report as it may leave the machine: with no passage that it does not cite, and no path of a file. */
export function sendable(report: ReportInput): ReportInput {
  const { result } = report;
  const cited = citedEvidence(report);
  const addresses = shortAddresses([...result.sources, ...cited.map(({ source }) => source)].map(({ uri }) => uri));
  const shortened = <T extends SourceRef>(source: T): T => ({
    ...source,
    uri: addresses.get(source.uri) ?? source.uri,
  });

  const evidence = cited.map((item) => {
    const moved = { ...item, source: shortened(item.source) };
    // Evidence that was altered in the store must not come out with a good hash.
    return hashEvidence(item) === item.hash ? { ...moved, hash: hashEvidence(moved) } : moved;
  });
  const files = result.files.map(({ name, kind }) => ({ name, kind }));
  return { ...report, evidence, result: { ...result, sources: result.sources.map(shortened), files } };
}

/** The same for a result alone. */
export function sendableResult(result: Result): Result {
  return sendable({ result, evidence: [], files: new Map() }).result;
}

/** A report for someone who has no terminal: its notices leave out the advice on flags and commands. */
export function withoutAdvice(report: ReportInput): ReportInput {
  const { gaps, warnings, lang = "en" } = report.result;
  const plain = (notice: Notice): Notice => reword(notice, lang);
  return { ...report, result: { ...report.result, gaps: gaps.map(plain), warnings: warnings.map(plain) } };
}
