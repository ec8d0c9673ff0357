// tsdown's own command opens with a warning about Node 20, which would be the first thing that a newcomer reads.
import { build } from "tsdown";

await build({ logLevel: "warn" });
