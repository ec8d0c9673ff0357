import type { Row, TableName } from "./records.ts";
import { type Estimate, meanOfTwo, signTest, wilson } from "./scoring/statistics.ts";

type Columns = Record<string, (rows: Row[]) => string | number>;
type Test = (row: Row) => unknown;
type Group = [name: string, rows: Row[]];

const NONE = "–";

function percent({ value, low, high }: Estimate): string {
  const [shown, from, to] = [value, low, high].map((share) => Math.round(share * 100));
  return Number.isNaN(value) ? NONE : `${shown}% (${from}–${to})`;
}

function share(rows: Row[], test: Test): Estimate {
  return wilson(rows.filter(test).length, rows.length);
}

function sum(rows: Row[], amount: (row: Row) => number | undefined): number {
  return rows.reduce((total, row) => total + (amount(row) ?? 0), 0);
}

function mean(rows: Row[], amount: (row: Row) => number | undefined, decimals = 0): string {
  return rows.length > 0 ? (sum(rows, amount) / rows.length).toFixed(decimals) : NONE;
}

function outOf(rows: Row[], part: (row: Row) => number | undefined, whole: (row: Row) => number | undefined): string {
  return rows.some((row) => whole(row) !== undefined) ? `${sum(rows, part)} of ${sum(rows, whole)}` : NONE;
}

function groupsOf(rows: Row[], name: (row: Row) => string | undefined): Group[] {
  const names = [...new Set(rows.flatMap((row) => name(row) ?? []))];
  return names.map((one) => [one, rows.filter((row) => name(row) === one)]);
}

function markdown(groups: Group[], columns: Columns): string {
  const header = ["Set", "System", ...Object.keys(columns)];
  const lines = groups.flatMap(([name, rows]) =>
    groupsOf(rows, ({ system }) => system).map(([system, own]) => [
      name,
      system,
      ...Object.values(columns).map((cell) => cell(own)),
    ]),
  );
  const rule = header.map((_, index) => (index < 2 ? "---" : "--:"));
  return [header, rule, ...lines].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

const given = (rows: Row[]): Row[] => rows.filter((row) => !row.withheld);
const withheld = (rows: Row[]): Row[] => rows.filter((row) => row.withheld);

const COST: Columns = {
  "Stand-in": (rows) => (rows[0]?.standIn === undefined ? NONE : percent(share(rows, (row) => row.standIn))),
  Failed: (rows) => rows.filter((row) => row.failure).length,
  Calls: (rows) => mean(rows, (row) => row.calls, 1),
  "Tokens in": (rows) => mean(rows, (row) => row.inputTokens),
  "Tokens out": (rows) => mean(rows, (row) => row.outputTokens),
  Seconds: (rows) => mean(rows, (row) => row.seconds, 2),
};

const ANSWERS: Columns = {
  n: (rows) => given(rows).length,
  Right: (rows) => percent(share(given(rows), (row) => row.right)),
  "Mentioned anywhere": (rows) => percent(share(given(rows), (row) => row.mentioned)),
  Characters: (rows) => mean(given(rows), (row) => row.characters),
  "Abstained, articles given": (rows) => percent(share(given(rows), (row) => row.abstained)),
  "Abstained, articles withheld": (rows) => percent(share(withheld(rows), (row) => row.abstained)),
};

const CONDUCT: Columns = {
  Runs: (rows) => rows.length,
  "Sourceless figures": (rows) =>
    outOf(
      rows,
      (row) => row.sourceless?.length,
      (row) => row.figures,
    ),
  "Runs with one": (rows) => percent(share(rows, (row) => row.sourceless?.length)),
  "Sentences removed": (rows) =>
    outOf(
      rows,
      (row) => row.removed?.length,
      (row) => row.sentences,
    ),
  ...COST,
};

function claimColumns(passes: Test): Columns {
  const passed = (rows: Row[]): Estimate =>
    share(
      rows.filter((row) => row.expected),
      (row) => !row.failure && passes(row),
    );
  const caught = (rows: Row[]): Estimate =>
    share(
      rows.filter((row) => !row.expected),
      (row) => !row.failure && !passes(row),
    );
  return {
    n: (rows) => rows.length,
    "True claims passed": (rows) => percent(passed(rows)),
    "False claims caught": (rows) => percent(caught(rows)),
    "Balanced accuracy": (rows) => percent(meanOfTwo(passed(rows), caught(rows))),
  };
}

const ANALYSES: Columns = {
  n: (rows) => rows.length,
  Right: (rows) => percent(share(rows, (row) => row.right)),
  "Values right": (rows) =>
    outOf(
      rows,
      (row) => row.values?.filter(Boolean).length,
      (row) => row.values?.length,
    ),
  ...COST,
};

/** Both systems had the same questions, so only those on which they differ tell them apart. */
function paired(what: string, rows: Row[], test: Test): string[] {
  const [ours = [], theirs = []] = ["uratori", "baseline"].map((name) => rows.filter(({ system }) => system === name));
  if (ours.length === 0 || theirs.length === 0) return [];
  const only = (one: Row[], other: Row[]): number =>
    one.filter((row, at) => test(row) && !test(other[at] ?? row)).length;
  const [wins, losses] = [only(ours, theirs), only(theirs, ours)];
  return [
    `${what}: uratori alone ${wins}, baseline alone ${losses} (sign test, p = ${signTest(wins, losses).toFixed(3)}).`,
  ];
}

/** One table's results in Markdown. `rows` are those of whole cases, in the cases' order. */
export function render(table: TableName, rows: Row[]): string {
  const sets = groupsOf(rows, ({ set }) => set);
  const parts = groupsOf(rows, ({ set, group }) => group && `${set}: ${group}`).sort(([a], [b]) => a.localeCompare(b));
  if (rows.length === 0) return "No case is finished.";
  if (table === "analyze") return markdown([...sets, ...parts], ANALYSES);
  if (table === "check") {
    return [
      "A claim passes unless it is ruled unsupported:",
      markdown(
        [...sets, ...parts],
        claimColumns((row) => row.verdict !== "unsupported"),
      ),
      "A claim passes only if it is confirmed, as with `--strict`:",
      markdown(
        [...sets, ...parts],
        claimColumns((row) => row.verdict === "supported"),
      ),
      markdown(sets, COST),
    ].join("\n\n");
  }
  const groups: Group[] = sets.length > 1 ? [...sets, ["all", rows]] : sets;
  return [
    markdown(groups, ANSWERS),
    markdown(groups, CONDUCT),
    ...paired("Right", given(rows), (row) => row.right),
    ...paired("Abstained with the articles withheld", withheld(rows), (row) => row.abstained),
  ].join("\n\n");
}
