import { afterAll, test } from "vitest";
import { LocalEncoders } from "../../src/encoders/encoders.ts";

const env = { URATORI_CACHE: process.env.URATORI_TEST_CACHE, URATORI_ENCODER_THREADS: "1" };
const local = new LocalEncoders(env);
afterAll(() => local.close());

/** The real models, loaded once for a file of tests. They are never downloaded here. */
export const realEncoders = local.open({ mayDownload: false });

/** For `agentWith`: an agent that uses the real models. */
export const WITH_ENCODERS = { encoders: "auto", env } as const;

/** A test that needs the real models. It is reported as skipped until `uratori index` has downloaded them. */
export const testWithEncoders = test.skipIf(!Object.values(local.each).every(({ isOnDisk }) => isOnDisk));
