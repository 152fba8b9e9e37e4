/** What an embed's worker is made of, besides the parts that every worker has. */

import type { Session } from "#wasm/boundless.js";
import type { Clock } from "../../sim/worker/clock.ts";
import { SnapshotKeeper } from "../../sim/worker/keeper.ts";
import type { Outbox } from "../../sim/worker/outbox.ts";
import { coreRequests } from "../../sim/worker/requests/core.ts";
import type { Parts } from "../../sim/worker/runner.ts";

export type Handlers = typeof coreRequests;

export function equip(now: Clock, session: Session, outbox: Outbox): Pick<Parts, "handlers" | "keeper"> {
  return { handlers: coreRequests, keeper: new SnapshotKeeper(now, session, outbox) };
}
