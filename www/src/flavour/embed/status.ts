/** An embed's status has only what every status has. Its larger worker also knows how states are shown. */

export type { Dyeing, RuleInfo as Look } from "#wasm/boundless.js";
export { type OwnStatus, ownStatus } from "../lean/status.ts";
