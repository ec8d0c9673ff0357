import { Resvg } from "@resvg/resvg-js";
import type { LabelledEvidence } from "../../src/core/passage.ts";
import type { Claim, Result } from "../../src/core/result.ts";
import type { ReportInput } from "../../src/report/input.ts";

type Sketch = Partial<Omit<Result, "claims">> & { claims?: Partial<Claim>[]; evidence?: Partial<LabelledEvidence>[] };

const BARS = [150, 110, 60].map(
  (height, index) =>
    `<rect x="${90 + index * 190}" y="${260 - height * 1.5}" width="120" height="${height * 1.5}" fill="#4c78a8"/>`,
);
const CHART = new Resvg(`<svg xmlns="http://www.w3.org/2000/svg" width="680" height="280">${BARS.join("")}</svg>`, {
  font: { loadSystemFonts: false },
})
  .render()
  .asPng();

/** A report's input from a text whose claims stand between ⟦ and ⟧. Claims beyond those are removed ones. */
export function sketch(marked: string, { claims = [], evidence = [], ...rest }: Sketch = {}): ReportInput {
  const text = marked.replace(/[⟦⟧]/g, "");
  const spans = [...marked.matchAll(/⟦([^⟧]*)⟧/g)].map(({ 1: inner = "", index }, order): [number, number] => [
    index - 2 * order,
    index - 2 * order + inner.length,
  ]);
  const result: Result = {
    formatVersion: 1,
    id: "01JFX3M8Q2V7K9T4N6B5R0WZCD",
    workflow: "research",
    input: "How did Minato Ferries do in 2024?",
    lang: "en",
    createdAt: "2025-03-14T12:00:00Z",
    status: "complete",
    plan: [],
    text,
    claims: Array.from({ length: Math.max(spans.length, claims.length) }, (_, index) => ({
      id: `C${index + 1}`,
      text: text.slice(...(spans[index] ?? [0, 0])).replace(/\*\*|\[\^\d+\]/g, ""),
      span: spans[index] ?? null,
      kind: "fact",
      status: "supported",
      checkedBy: ["rules"],
      evidence: [],
      problems: [],
      ...claims[index],
    })),
    sources: [],
    files: [],
    gaps: [],
    warnings: [],
    usage: { calls: 0, inputTokens: 0, outputTokens: 0, costUsd: 0 },
    ...rest,
  };
  return {
    result,
    evidence: evidence.map((item, index) => ({
      label: `E${index + 1}`,
      hash: String(index),
      kind: "passage",
      text: "",
      source: { uri: "https://ferries.example/annual.pdf", title: "Annual report 2024" },
      ...item,
    })),
    files: new Map([
      ["charts/routes.png", CHART],
      ["data/routes.csv", Buffer.from("route,passengers\nNorth,150\n")],
    ]),
  };
}

export const cite = (id: string, quote: string): Partial<Claim> => ({ evidence: [{ id, source: "S1", quote }] });

const ROUTES = {
  kind: "table",
  source: { uri: "query:routes", title: "routes" },
  derivation: "SELECT route, sum(passengers) AS passengers\nFROM trips\nGROUP BY route",
} as const;

/** A fictional report with one of everything. */
export function englishReport(): ReportInput {
  return sketch(
    `# Minato Ferries in 2024: more passengers, thinner margins

## Summary

⟦Minato Ferries carried **320,000 passengers** in 2024.⟧[^1] ⟦Revenue rose 25%, from $200 million to $250 million.⟧[^1][^2] ⟦A fourth route is under discussion with the port.⟧ (unconfirmed)

## Routes

| Route | Passengers (thousands) |
|---|---|
⟦| North | 150[^2] |⟧
⟦| Island | 110[^2] |⟧

![Passengers by route](charts/routes.png)

## Outlook

1. ⟦The company should renew its oldest vessels first.⟧
   - Hulls, then engines
2. Fares stay under review

## References

[^1]: [Annual report 2024](https://ferries.example/annual.pdf), p. 3
[^2]: routes
`,
    {
      claims: [
        { ...cite("E1", "The fleet carried 320,000 passengers in 2024."), checkedBy: ["rules", "judge"] },
        {
          ...cite("E1", "Revenue was $250 million, against $200 million a year earlier."),
          calculation: "(250 − 200) ÷ 200 = 25%",
        },
        { status: "unchecked" },
        cite("E2", "| North | 150 |"),
        cite("E2", "| Island | 110 |"),
        { status: "unchecked", kind: "opinion" },
        {
          ...cite("E1", "Fuel cost $41 million."),
          text: "Fuel cost $48 million.",
          status: "unsupported",
          problems: [{ code: "figure", message: "The source says $41 million, not $48 million." }],
        },
      ],
      evidence: [
        {
          locator: "p. 3",
          heading: "The year in review",
          text: "Demand recovered on every route. The fleet carried 320,000\npassengers in 2024. Revenue was $250 million, against $200 million a year earlier.\n\nFuel cost $41 million. Two vessels were in dock for the winter.",
        },
        { ...ROUTES, text: "| route | passengers |\n|---|---|\n| North | 150 |\n| Island | 110 |\n| Bay | 60 |" },
        { ...ROUTES, text: "- Filter: none" },
      ],
      status: "partial",
      gaps: [{ code: "missing", message: "No source gives the fourth quarter's costs." }],
      warnings: [{ code: "skipped", message: "scan.pdf was skipped: it has no text." }],
      usage: { calls: 12, inputTokens: 48_200, outputTokens: 3_100, costUsd: 0.19 },
    },
  );
}

/** A fictional check of someone's text, in Japanese. */
export function japaneseCheck(): ReportInput {
  return sketch(
    `# みなと汽船の2024年度の業績と今後の見通し

⟦2024年度の旅客数は**32万人**だった。⟧[^年報]⟦北航路の旅客数は18万人に達した。⟧⟦港湾局とは第四の航路について協議を進めている。⟧

## 航路別の実績

| 航路 | 旅客数（千人） | 備考 |
|---|---|---|
⟦| 北航路 | 150 | 通勤需要が回復し、朝の便を増やした |⟧
⟦| 島航路 | 120 | 冬季は減便 |⟧

![航路別の旅客数](charts/routes.png)

- ⟦老朽化した船から順に更新するべきだろう。⟧

[^年報]: [年次報告書](https://ferries.example/annual.pdf)
`,
    {
      workflow: "check",
      lang: "ja",
      claims: [
        cite("E1", "2024年度の旅客数は32万人となった。"),
        {
          ...cite("E2", "| 北航路 | 150 |"),
          status: "unsupported",
          problems: [{ code: "figure", message: "出典では北航路は150千人で、18万人ではありません。" }],
        },
        { status: "unchecked" },
        cite("E2", "| 北航路 | 150 |"),
        {
          ...cite("E2", "| 島航路 | 110 |"),
          status: "unsupported",
          problems: [{ code: "figure", message: "出典では島航路は110です。" }],
        },
        { status: "unchecked", kind: "opinion" },
      ],
      evidence: [
        {
          source: { uri: "file:///docs/年次報告書.pdf", title: "年次報告書 2024" },
          locator: "p. 3",
          text: "需要はすべての航路で回復した。2024年度の旅客数は32万人となった。冬季には2隻が入渠した。",
        },
        {
          ...ROUTES,
          text: "単位：千人\n\n| 航路 | 旅客数 |\n|---|---|\n| 北航路 | 150 |\n| 島航路 | 110 |\n| 湾内航路 | 60 |",
        },
      ],
    },
  );
}
