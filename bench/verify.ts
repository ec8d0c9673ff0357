// `check` with no model, at a tenth of the size and at the whole, in CPU time: npx tsx bench/verify.ts [claims]
// It needs a build, for the indexing thread. 1,000 claims go with 10 MB of sources.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Uratori } from "../src/index.ts";

const CLAIMS = Number(process.argv[2] ?? 1000);
const BYTES_PER_CLAIM = 10_000;
const SYLLABLES = "ka ri mo ten sa lu vi do ne por ha zu".split(" ");

function nameOf(id: number): string {
  const name = [...(id + 12 ** 4).toString(12)].map((digit) => SYLLABLES[Number.parseInt(digit, 12)]).join("");
  return name.replace(/^./, (letter) => letter.toUpperCase());
}

const staffOf = (id: number): number => 1001 + ((id * 7919) % 8000) * 10;

function paragraph(id: number): string {
  const [name, staff, year] = [nameOf(id), staffOf(id).toLocaleString("en"), 1950 + (id % 70)];
  return id % 2 === 0
    ? `${name} Mill was founded in ${year} beside the river. ${name} Mill employed ${staff} people in 2023. Its revenue rose ${id % 19}.5% to $${100 + (id % 800)} million, while costs fell 3%. The board expects steady demand, and plans to renew the older of its two workshops before the winter floods return to the valley.`
    : `${name}社は${year}年に川沿いで創業した。${name}社の2023年の従業員は${staff}人だった。売上高は前年比${id % 19}.5%増の${100 + (id % 800)}億円で、費用は3%減った。取締役会は需要が安定すると見ており、冬の増水に備えて古い方の作業場を改修する計画である。`;
}

function claim(id: number, isTrue: boolean): string {
  const staff = (staffOf(id) + (isTrue ? 0 : 2)).toLocaleString("en");
  return id % 2 === 0
    ? `In 2023, ${nameOf(id)} Mill employed ${staff} people.`
    : `${nameOf(id)}社の2023年の従業員は${staff}人でした。`;
}

async function measure(claims: number): Promise<{ claims: number; mb: number; cpuSeconds: number; right: number }> {
  const folder = mkdtempSync(join(tmpdir(), "uratori-bench-"));
  const lines: string[] = [];
  let id = 0;
  for (let file = 0; file < claims; file++) {
    lines.push(claim(id + (file % 5), file % 4 !== 0));
    let text = "";
    while (Buffer.byteLength(text) < BYTES_PER_CLAIM) text += `${paragraph(id++)}\n\n`;
    writeFileSync(join(folder, `${file}.md`), text);
  }

  const agent = new Uratori({ home: ":memory:", model: "none", encoders: "off", docs: [folder] });
  const start = process.cpuUsage();
  const result = await agent.check(lines.join("\n\n")).result;
  const { user, system } = process.cpuUsage(start);
  await agent.close();
  rmSync(folder, { recursive: true });
  const right = result.claims.filter(
    ({ status }, at) => status === (at % 4 === 0 ? "unsupported" : "supported"),
  ).length;
  return { claims, mb: (claims * BYTES_PER_CLAIM) / 1e6, cpuSeconds: Math.round((user + system) / 1e4) / 100, right };
}

await measure(20);
const [small, large] = [await measure(CLAIMS / 10), await measure(CLAIMS)];
console.table([small, large]);
console.log(
  `Ten times the size took ${(large.cpuSeconds / small.cpuSeconds).toFixed(1)} times as long, indexing included.`,
);
