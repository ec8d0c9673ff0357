// Each encoder as a run has it, against the bare runtime on inputs made beforehand, on all cores. Build first.
import { availableParallelism } from "node:os";
import { ENCODER_KINDS } from "../src/core/encoders.ts";
import { LocalEncoders } from "../src/encoders/encoders.ts";
import { type EncoderInput, LoadedModel } from "../src/encoders/runtime/model.ts";
import { median, TURNS } from "./support/timing.ts";

const TARGET = 1.25;

const passage = (index: number): string =>
  `Line ${index} carried ${index * 731} passengers in the year. ${"The cars ran to their timetable through the winter. ".repeat(1 + (index % 8))}`;

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

const local = new LocalEncoders(process.env);
for (const kind of ENCODER_KINDS) {
  const encoder = local.each[kind];
  const inputs = Array.from(
    { length: kind === "entailment" ? 40 : 200 },
    (_, index): EncoderInput =>
      kind === "embeddings" ? [passage(index)] : [passage(index), `How many rode line ${index}?`],
  );
  const loadMs = await timed(() => encoder.run(inputs.slice(0, 1), true));
  const model = await LoadedModel.load(kind, encoder.choice.folder, availableParallelism());
  const prepared = inputs.map((input) => model.prepare(input)).filter((feeds) => feeds !== undefined);
  const bare = async (): Promise<void> => {
    for (const feeds of prepared) await model.session.run(feeds);
  };

  const turns: { ms: number; ratio: number }[] = [];
  while (turns.length < TURNS) {
    const ms = await timed(() => encoder.run(inputs, true));
    turns.push({ ms, ratio: ms / (await timed(bare)) });
  }
  const rate = (1000 * inputs.length) / median(turns.map(({ ms }) => ms));
  const ratio = median(turns.map((turn) => turn.ratio)).toFixed(2);
  const start = `starts in ${(loadMs / 1000).toFixed(1)} s`;
  console.log(`${kind}: ${start}, ${rate.toFixed(0)} a second, ×${ratio} of the bare runtime (target ×${TARGET})`);
  await encoder.close();
}
