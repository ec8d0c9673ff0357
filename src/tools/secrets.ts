import type { Env } from "../core/request.ts";

const SECRET_NAME = /key|token|secret|passw|credential|authorization|cookie|(?:^|_)(?:auth|pat|app_?id)$/i;
const LOOKS_RANDOM = /^(?=.*\d)(?=.*[a-z])[\w+=-]{16,}$/i;
/** Anything shorter is a placeholder, and would match ordinary text. */
const SHORTEST = 8;

/** The values whose names say that they are secret, and passwords inside addresses. */
export function namedSecrets(values: Env): string[] {
  return Object.entries(values).flatMap(([name, value = ""]) => {
    if (SECRET_NAME.test(name)) return [value, value.replace(/^(?:Bearer|Basic|Token) /i, "")];
    return /^\w+:\/\/[^/:@]*:([^/@]+)@/.exec(value)?.[1] ?? [];
  });
}

/** In a server's own settings, a key may go by any name. */
export function likelySecrets(values: Env): string[] {
  return [...namedSecrets(values), ...Object.values(values).filter((value = "") => LOOKS_RANDOM.test(value))].map(
    String,
  );
}

/** A tool may quote its key in an error, or print its whole environment. */
export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets
    .filter((secret) => secret.length >= SHORTEST)
    .flatMap((secret) => [secret, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "[key]"), text);
}
