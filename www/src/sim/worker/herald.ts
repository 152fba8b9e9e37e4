/** Tells the page how the rule's states are shown. Icons can be large, so it does so only when the rule changes. */

import type { Session } from "#wasm/boundless.js";
import type { Status } from "../types.ts";
import type { Outbox } from "./outbox.ts";

export function herald(session: Pick<Session, "ruleInfo">, outbox: Pick<Outbox, "push">): (status: Status) => void {
  let told = "";
  return ({ rule, edition }) => {
    if (told === `${edition} ${rule}`) return;
    told = `${edition} ${rule}`;
    outbox.push({ type: "rule", look: session.ruleInfo() });
  };
}
