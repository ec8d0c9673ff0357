export { UratoriError, UsageError } from "./core/errors.ts";
