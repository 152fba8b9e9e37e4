/** What an embed's first worker is made of, besides the parts that every worker has. */

import type { Session } from "#wasm/boundless.js";
import { failure } from "../../problems/problem.ts";
import type { Clock } from "../../sim/worker/clock.ts";
import { glance } from "../../sim/worker/handler.ts";
import { type Keeper, SnapshotKeeper } from "../../sim/worker/keeper.ts";
import type { Outbox } from "../../sim/worker/outbox.ts";
import { coreRequests } from "../../sim/worker/requests/core.ts";
import type { Parts } from "../../sim/worker/runner.ts";

const needsMore = glance((): never => {
  throw failure("needs-states");
});

const handlers = {
  ...coreRequests,
  addRule: needsMore,
  cells: needsMore,
  enlarge: needsMore,
  paste: needsMore,
  report: needsMore,
};

export type Handlers = typeof handlers;

/** In the app's prelude, the page's journal does a keeper's work. */
const IDLE: Keeper = { changed() {}, dueAt: () => Infinity, *save() {} };

export function equip(now: Clock, session: Session, outbox: Outbox): Pick<Parts, "handlers" | "keeper"> {
  return { handlers, keeper: __STUDIO__ ? IDLE : new SnapshotKeeper(now, session, outbox) };
}
