/** What only the app's status has. */

import type { RuleParts, Session } from "#wasm/boundless.js";

export type { Dyeing, RuleInfo as Look } from "#wasm/boundless.js";

export interface OwnStatus {
  readonly ruleParts: RuleParts;
}

export function ownStatus(session: Session): OwnStatus {
  return { ruleParts: session.ruleParts() };
}
