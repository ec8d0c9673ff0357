import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Tokenizer as HubTokenizer } from "@huggingface/tokenizers";

export interface Tokens {
  ids: number[];
  /** Which text of a pair each token belongs to. */
  types: number[];
  /** Whether the second text lost its end. */
  isSecondCut: boolean;
}

/** The part of the package that is used. Its own declarations do not resolve under Node's module rules. */
interface Hub {
  tokenize(text: string): string[];
  token_to_id(token: string): number | undefined;
  get_added_tokens_decoder(): Map<number, { content: string }>;
  model: { unk_token: string; unk_token_id: number };
  post_processor(first: string[], second: string[] | null): { tokens: string[]; token_type_ids?: number[] };
}

/** No token is longer, so text past this is never reached, and is not worth cutting into tokens. */
const MOST_CHARACTERS_A_TOKEN = 16;

export class Tokenizer {
  readonly #hub: Hub;
  readonly #mostTokens: number;
  readonly #controls: Set<string>;

  constructor(folder: string, mostTokens: number) {
    this.#hub = new HubTokenizer(JSON.parse(readFileSync(join(folder, "tokenizer.json"), "utf8")), {});
    this.#mostTokens = mostTokens;
    this.#controls = new Set([...this.#hub.get_added_tokens_decoder().values()].map(({ content }) => content));
    this.#controls.delete(this.#hub.model.unk_token);
  }

  /** Of a pair that is too long, the longer text is cut first. */
  encode(firstText: string, secondText?: string): Tokens {
    const first = this.#split(firstText);
    const second = secondText === undefined ? null : this.#split(secondText);
    const room = this.#mostTokens - this.#hub.post_processor([], second && []).tokens.length;
    const secondLength = Math.min(second?.length ?? 0, Math.max(room - first.length, room >> 1));
    const { tokens, token_type_ids } = this.#hub.post_processor(
      first.slice(0, room - secondLength),
      second?.slice(0, secondLength) ?? null,
    );
    return {
      ids: tokens.map((token) => this.#hub.token_to_id(token) ?? this.#hub.model.unk_token_id),
      types: token_type_ids ?? tokens.map(() => 0),
      isSecondCut: secondLength < (second?.length ?? 0),
    };
  }

  /** A source that spells out "[SEP]" must not end its side of the pair. */
  #split(text: string): string[] {
    const tokens = this.#hub.tokenize(text.slice(0, this.#mostTokens * MOST_CHARACTERS_A_TOKEN));
    return tokens.filter((token) => !this.#controls.has(token));
  }
}
