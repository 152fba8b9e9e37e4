/** An embed's status has only what every status has. */

import type { Session } from "#wasm/boundless.js";

export type OwnStatus = Record<never, never>;

/** The lean module has only two states, in the theme's colours. */
export type Look = never;
/** Nor has it dyes. */
export type Dyeing = { readonly pending: false };

const LIFE = "B3/S23";

export function ownStatus(_session: Session): OwnStatus {
  // In the app this module runs only the demo, whose status must be the app's.
  return __STUDIO__ ? { ruleParts: { whole: LIFE, body: LIFE, shape: null, width: "", height: "" } } : {};
}
