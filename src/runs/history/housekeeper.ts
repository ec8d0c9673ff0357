import type { Store } from "../../store/store.ts";
import { prune, type Retention } from "./prune.ts";

/** Pruning looks at every run, so a busy process does it only now and then. */
const PAUSE_MS = 60_000;

/** Prunes by the `keep` setting: a while after a run has ended, or when the agent closes. */
export class Housekeeper {
  readonly #store: () => Promise<Store>;
  readonly #keep: Retention | undefined;
  #due: NodeJS.Timeout | undefined;
  #pruning: Promise<unknown> = Promise.resolve();

  constructor(store: () => Promise<Store>, keep: Retention | undefined) {
    this.#store = store;
    this.#keep = keep;
  }

  runEnded(): void {
    if (this.#keep && !this.#due) this.#due = setTimeout(() => this.settle(), PAUSE_MS).unref();
  }

  /** Does now what is due. A failure must not fail the user's work: the next run's end tries again. */
  async settle(): Promise<void> {
    const keep = this.#keep;
    if (keep && this.#due) this.#pruning = this.#store().then((store) => prune(store, keep, false));
    clearTimeout(this.#due);
    this.#due = undefined;
    await this.#pruning.catch(() => {});
  }
}
