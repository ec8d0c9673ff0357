import { FatalError, OutageError, UnusableReplyError, type UratoriError } from "../core/errors.ts";
import { proxyFor } from "../core/http.ts";
import type { Role } from "../core/request.ts";
import type { Diagnosis } from "./diagnose.ts";
import type { Endpoint } from "./endpoint.ts";

/** A service's words, fit to show: some quote the key that they refused. */
export function printable(reason: string, { access }: Endpoint): string {
  // A placeholder such as "x", which local servers take, is no secret and would match everywhere.
  const key = access?.key && access.key.length >= 6 ? access.key : undefined;
  return (key ? reason.replaceAll(key, "[key]") : reason).replace(/\bsk-[\w*-]{6,}/g, "[key]").slice(0, 300);
}

/** The error that ends a call, naming the role, the model and the setting to look at. */
export function explain(diagnosis: Diagnosis, role: Role, endpoint: Endpoint): UratoriError {
  const { name, access, env } = endpoint;
  const model = `${role}'s model, ${name}`;
  const said = `(${printable(diagnosis.reason, endpoint)})`;
  const choose = `another model with --model or --role ${role}=PROVIDER/NAME`;
  const url = access && new URL(access.baseUrl);
  const address = access ? access.addressName : "the model's address";
  const resume = "continue with `uratori runs resume`";

  switch (diagnosis.kind) {
    case "bad_key": {
      const hint = `Set ${access?.keyName ?? "the model's key"} to a valid key that may use this model.`;
      return new FatalError("bad_key", `The key was refused for the ${model} ${said}.`, hint);
    }
    case "no_credit": {
      const hint = `Add credit or raise the limit of the account behind ${access?.keyName ?? "the key"}, then ${resume}.`;
      return new FatalError("no_credit", `No credit or quota is left for the ${model} ${said}.`, hint);
    }
    case "unknown_model": {
      const remedy = name.startsWith("ollama/")
        ? `Run \`ollama pull ${name.slice(7)}\``
        : `Check the name and ${address}`;
      return new FatalError("unknown_model", `The ${model}, was not found ${said}.`, `${remedy}, or choose ${choose}.`);
    }
    case "rejected":
      return new FatalError("request_rejected", `The ${model}, rejected the request ${said}.`, `Choose ${choose}.`);
    case "filtered":
      return new UnusableReplyError("refused", `The ${model}, declined to answer ${said}.`, `Choose ${choose}.`);
    case "no_tools":
      return new UnusableReplyError("no_tools", `The ${model}, cannot call tools ${said}.`, `Choose ${choose}.`);
    case "overflow": {
      const hint = `Give it a larger context window, or choose ${choose}.`;
      return new UnusableReplyError(
        "context_overflow",
        `Even the shortest prompt overflows the ${model} ${said}.`,
        hint,
      );
    }
    case "unreachable": {
      const route = url && proxyFor(url, env) ? "the proxy in HTTPS_PROXY or HTTP_PROXY" : "the network";
      const hint = `Start the server, or check ${address} and ${route}. Then ${resume}.`;
      const where = url ? ` at ${url.origin}` : "";
      return new OutageError("model_unreachable", `The ${model}, cannot be reached${where} ${said}.`, hint);
    }
    default:
      return new OutageError("model_outage", `The ${model}, kept failing ${said}.`, `Once it is back, ${resume}.`);
  }
}
