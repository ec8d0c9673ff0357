import type { Role } from "../../core/choices.ts";
import { BudgetError, UnusableReplyError } from "../../core/errors.ts";
import { reword } from "../../core/messages.ts";
import type { Model } from "../../core/model.ts";
import { stoodIn } from "../../models/messages.ts";
import type { Job } from "./workflow.ts";

/**
 * Does a role's work with its model, or else with `standIn`: when the role has no model, when its replies stay
 * unusable, or when the budget is spent. The last two are gaps, since the user asked for the model.
 */
export async function byModelOr<T>(
  { run, models }: Job,
  role: Role,
  byModel: (model: Model) => Promise<T>,
  standIn: () => T | Promise<T>,
): Promise<T> {
  const model = models[role];
  if (!model) return standIn();
  try {
    return await byModel(model);
  } catch (error) {
    if (error instanceof BudgetError) {
      run.gap(reword(error, run.request.lang, { advice: true }));
    } else if (error instanceof UnusableReplyError) {
      run.gap(stoodIn.notice(run.request.lang, { cause: reword(error, "en") }));
    } else {
      throw error;
    }
    return standIn();
  }
}
