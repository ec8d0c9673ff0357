import type { RunRequest } from "../core/request.ts";

/** Long enough for the request, and any others sent with it, to have gone out. */
const DELAY_MS = 100;

const SAMPLES = [
  'In May 2021 the "Tomari" line carried about 1,200 people, 4.5% more than a year earlier.',
  "2021年5月の「泊線」の乗客は約1万2,000人で、前年より4.5%増えた。",
];

/** The rules' patterns are compiled when first used, for Latin and other text apart. */
async function exerciseRules(): Promise<void> {
  const [{ splitStatements }, { verifyStatement }] = await Promise.all([
    import("../verify/statements/statements.ts"),
    import("../verify/verify.ts"),
  ]);
  for (const text of SAMPLES) {
    const source = { uri: "text:sample", title: "Sample" };
    const grounds = {
      evidence: [{ label: "E1", hash: "", kind: "passage" as const, source, text }],
      input: "",
      lang: "en",
    };
    for (const statement of splitStatements(text.replace("4.5", "4.6"))) verifyStatement(statement, grounds);
  }
}

const begun = new Set<() => Promise<unknown>>();
const loadPageReader = (): Promise<unknown> =>
  Promise.all([import("../search/web/live-web.ts"), import("../readers/html/html.ts")]);
const loadRenderer = (): Promise<unknown> => import("../report/html.ts");

/** Uses a wait for a model or a query to ready, once a process, what the run needs next. A fault shows when that is used. */
export function warmUp({ options }: RunRequest): void {
  const tasks = [options.search !== "none" && loadPageReader, exerciseRules, options.out && loadRenderer];
  for (const task of tasks) {
    if (!task || begun.has(task)) continue;
    begun.add(task);
    setTimeout(() => task().catch(() => {}), DELAY_MS).unref();
  }
}
