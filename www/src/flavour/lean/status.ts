/** An embed's status has only what every status has. */

import type { Session } from "#wasm/boundless.js";

export type OwnStatus = Record<never, never>;

/** The lean module has only two states, in the theme's colours. */
export type Look = never;
/** Nor has it dyes. */
export type Dyeing = { readonly pending: false };

const SHAPES = { P: "plane", T: "torus", K: "kleinBottle", C: "crossSurface", S: "sphere" };

/** The app's `ruleParts`, for its prelude. The lean module has no method for them. */
function partsOf(session: Session): unknown {
  const [whole, grid] = [session.summary().rule, session.grid()];
  const [body, suffix = ""] = whole.split(":");
  const shape = SHAPES[suffix[0] as keyof typeof SHAPES] ?? null;
  return { whole, body, shape, width: String(grid?.width ?? ""), height: String(grid?.height ?? "") };
}

export function ownStatus(session: Session, _card?: unknown): OwnStatus {
  return __STUDIO__ ? { ruleParts: partsOf(session) } : {};
}
