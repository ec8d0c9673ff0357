import { FatalError, OutageError, UnusableReplyError, type UratoriError } from "../core/errors.ts";
import { proxyFor } from "../core/http.ts";
import { badKey, dailyQuota, noCredit } from "../core/service-messages.ts";
import type { Caller } from "./chat.ts";
import type { RequestFault } from "./diagnose.ts";
import type { Endpoint } from "./endpoint.ts";
import * as messages from "./messages.ts";

type Served = Pick<Endpoint, "name" | "access" | "env">;

/** A service's words, fit to show: some quote the key that they refused. */
export function printable(reason: string, { access }: Served): string {
  // A placeholder such as "x", which local servers take, is no secret and would match everywhere.
  const key = access?.key && access.key.length >= 6 ? access.key : undefined;
  return (key ? reason.replaceAll(key, "[key]") : reason).replace(/\bsk-[\w*-]{6,}/g, "[key]").slice(0, 300);
}

/** The error that ends a call, naming the role, the model and the setting to look at. */
export function explain({ kind, reason }: RequestFault, role: Caller, served: Served): UratoriError {
  const { name: model, access, env } = served;
  const said = printable(reason, served);
  const failure = { role, model, said };
  const service = messages.modelOfRole.notice("en", { role, model });
  const account = { service, said, keyName: access?.keyName ?? "apiKey" };

  switch (kind) {
    case "bad_key":
      return badKey.error(FatalError, account);
    case "no_credit":
      return noCredit.error(FatalError, account);
    case "daily_quota":
      return dailyQuota.error(FatalError, account);
    case "needs_workspace":
      return messages.needsWorkspace.error(FatalError, failure);
    case "unknown_model":
      return messages.unknownModel.error(FatalError, { ...failure, addressName: access?.addressName ?? "baseURL" });
    case "rejected":
      return messages.requestRejected.error(FatalError, failure);
    case "filtered":
      return messages.refused.error(UnusableReplyError, failure);
    case "no_tools":
      return messages.noTools.error(UnusableReplyError, failure);
    case "overflow":
      return messages.contextOverflow.error(UnusableReplyError, failure);
    case "unreachable": {
      const url = access && new URL(access.baseUrl);
      const proxy = url && proxyFor(url, env) ? ["HTTPS_PROXY"] : [];
      const settings = access ? [access.addressName, ...proxy] : [];
      return messages.modelUnreachable.error(OutageError, { ...failure, origin: url?.origin ?? "", settings });
    }
    default:
      return messages.modelOutage.error(OutageError, failure);
  }
}
