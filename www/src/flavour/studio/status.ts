/** What only the app's status has. */

import type { RuleParts, Session } from "#wasm/boundless.js";
import type { Problem } from "../../problems/problem.ts";
import type { CardPart } from "../../sim/worker/card/part.ts";

export type { Dyeing, RuleInfo as Look } from "#wasm/boundless.js";

export interface OwnStatus {
  readonly ruleParts: RuleParts;
  /** Why another engine stands in for the graphics card, while one does. */
  readonly refusal: Problem | undefined;
}

export function ownStatus(session: Session, card?: CardPart): OwnStatus {
  return { ruleParts: session.ruleParts(), refusal: card?.refusal() };
}
