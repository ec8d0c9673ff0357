// The few tests that run the real encoders.
import { expect } from "vitest";
import { agentWith } from "../../../test/support/agent.ts";
import { testWithEncoders, WITH_ENCODERS } from "../../../test/support/encoders.ts";
import { folder } from "../../../test/support/files.ts";

const LONG = 120_000;

testWithEncoders(
  "the examples answer in the other language, and say what they do not hold",
  async () => {
    const agent = agentWith({ ...WITH_ENCODERS, docs: ["examples/docs/en"] });
    const why = await agent.ask("フェリーはなぜ電池に切り替えたのですか？").result;
    expect(why).toMatchObject({ status: "complete", warnings: [] });
    expect(why.claims[0].text).toContain("because diesel had become its largest cost");

    const both = await agent.research("フェリーはなぜ電池に切り替えたのですか？また、桟橋の騒音はどうなりましたか？")
      .result;
    expect(both.text).toMatch(/because diesel.*78 dB to 61 dB/s);

    const followUp = await agent.ask("When was that decided?", { after: why.id }).result;
    expect(followUp.text).toContain("March 2021");

    const later = await agent.ask("How many passengers did the ferry carry in 2025?").result;
    expect(later).toMatchObject({ status: "partial", gaps: [{ values: { missing: ["2025"] } }] });
    expect((await agent.ask("ペルーの首都はどこですか？").result).status).toBe("no_evidence");
  },
  LONG,
);

testWithEncoders(
  "among many passages, a question in other words or another language finds its own",
  async () => {
    const notes = Array.from({ length: 40 }, (_, day) => `## Day ${day}\n\nRain fell on ${day + 2} fields.`);
    const docs = folder({
      "weather.md": notes.join("\n\n"),
      "firm.md": "# Norda\n\nIn 2014 Norda acquired Pixelbarn, the studio behind Blockfarm, for $2.1 billion.",
    });
    const agent = agentWith({ ...WITH_ENCODERS, docs: [docs] });
    const reworded = await agent.ask("How much did Norda pay to buy the maker of Blockfarm?").result;
    expect(reworded).toMatchObject({ status: "complete", claims: [{ text: expect.stringContaining("$2.1 billion") }] });
    expect((await agent.search("ゲーム会社の買収額"))[0].title).toBe("Norda");
  },
  LONG,
);
