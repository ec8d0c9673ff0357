import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ROLES, type Role } from "../core/choices.ts";
import { UsageError } from "../core/errors.ts";
import type { Models } from "../core/model.ts";
import type { Budget, Env } from "../core/request.ts";
import { namedEndpoint, ownEndpoint } from "./endpoint.ts";
import { unknownPrice, unknownRole } from "./messages.ts";
import { PROVIDERS } from "./providers.ts";
import { roleModel } from "./role-model.ts";
import type { ModelSettings } from "./settings.ts";

/** PROVIDER/NAME, "none", or the user's own LangChain chat model. */
type ModelChoice = string | BaseChatModel;

export interface ModelOptions {
  model?: ModelChoice;
  roles?: Partial<Record<Role, ModelChoice>>;
  env: Env;
  modelSettings?: ModelSettings;
  budget?: Budget;
}

const CALLED_MOST: readonly Role[] = ["researcher", "executor", "judge"];

function defaultFor(role: Role, env: Env): string {
  for (const [name, { keyNames, defaults }] of PROVIDERS) {
    if (defaults && keyNames.some((keyName) => env[keyName]?.trim())) {
      return `${name}/${CALLED_MOST.includes(role) ? defaults.light : defaults.main}`;
    }
  }
  return "none";
}

/** Each role's model. Nothing is called, and no provider's package is loaded, until a role is first used. */
export function createModels({ model, roles = {}, env, modelSettings = {}, budget }: ModelOptions): Models {
  const stray = Object.keys(roles).find((role) => !ROLES.includes(role as Role));
  if (stray) throw unknownRole.error(UsageError, { role: stray, roles: [...ROLES] });

  const models: Models = {};
  for (const role of ROLES) {
    const choice = roles[role] ?? model ?? defaultFor(role, env);
    if (choice === "none") continue;
    const endpoint =
      typeof choice === "string" ? namedEndpoint(choice, env, modelSettings) : ownEndpoint(choice, env, modelSettings);
    if (budget?.maxCostUsd !== undefined && !endpoint.listing().pricing) {
      throw unknownPrice.error(UsageError, { model: endpoint.name });
    }
    models[role] = roleModel(role, endpoint);
  }
  return models;
}
