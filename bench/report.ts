// How rendering grows with a report: CPU time at one and ten times the claims. Build first.
import { renderDocx } from "../src/report/docx.ts";
import { renderHtml } from "../src/report/html.ts";
import type { ReportInput } from "../src/report/input.ts";
import { cite, sketch } from "../test/support/report.ts";

function reportOf(claims: number): ReportInput {
  const sentences = Array.from({ length: claims }, (_, index) => `Route ${index} carried ${index * 7} passengers.`);
  const context = "The fleet ran to its timetable through the year. ".repeat(10);
  const text = sentences.map((sentence, index) => `⟦${sentence}⟧[^1]${index % 4 === 3 ? "\n\n" : " "}`).join("");
  return sketch(`${text}\n\n[^1]: Annual report`, {
    claims: sentences.map((sentence, index) => cite(`E${index + 1}`, sentence)),
    evidence: sentences.map((sentence) => ({ text: `${context}${sentence} ${context}` })),
  });
}

for (const render of [renderHtml, renderDocx]) {
  await render(reportOf(100));
  let previous: number | undefined;
  for (const claims of [100, 1000]) {
    const input = reportOf(claims);
    const before = process.cpuUsage();
    let size = 0;
    for (let turn = 0; turn < 5; turn++) size = (await render(input)).length;
    const { user, system } = process.cpuUsage(before);
    const ms = (user + system) / 5000;
    const growth = previous ? `, ×${(ms / previous).toFixed(1)}` : "";
    console.log(`${render.name}, ${claims} claims: ${ms.toFixed(0)} ms CPU, ${Math.round(size / 1024)} KiB${growth}`);
    previous = ms;
  }
}
