// The entry of an encoder's process: it loads one model, and answers each list of inputs in turn.
import { z } from "zod";
import { ENCODER_KINDS } from "../../core/encoders.ts";
import { messageOf } from "../../core/errors.ts";
import { type EncoderInput, type EncoderReply, LoadedModel } from "./model.ts";

const Arguments = z.tuple([z.enum(ENCODER_KINDS), z.string(), z.coerce.number()]);
const [kind, folder, threads] = Arguments.parse(process.argv.slice(2));

let model: Promise<LoadedModel> | undefined;
let lastAnswer: Promise<unknown> = Promise.resolve();

async function answer(inputs: readonly EncoderInput[]): Promise<EncoderReply> {
  try {
    model ??= LoadedModel.load(kind, folder, threads);
    const outputs: Float32Array[] = [];
    for (const input of inputs) outputs.push(await (await model).encode(input));
    return { outputs };
  } catch (error) {
    // The reason reaches reports, which name no folder of this machine.
    return { error: messageOf(error).replaceAll(folder, "…") };
  }
}

process.on("message", (inputs: EncoderInput[]) => {
  lastAnswer = lastAnswer.then(async () => process.send?.(await answer(inputs)));
});
// Ctrl-C reaches the whole group. The parent decides what it means, and this process ends with it.
process.on("SIGINT", () => {}).on("disconnect", () => process.exit());
