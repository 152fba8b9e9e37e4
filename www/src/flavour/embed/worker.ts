/** What an embed's larger worker is made of, besides the parts that every worker has. */

import type { Session } from "#wasm/boundless.js";
import { Card } from "../../sim/worker/card/index.ts";
import type { Clock } from "../../sim/worker/clock.ts";
import { herald } from "../../sim/worker/herald.ts";
import { SnapshotKeeper } from "../../sim/worker/keeper.ts";
import type { Outbox } from "../../sim/worker/outbox.ts";
import { coreRequests } from "../../sim/worker/requests/core.ts";
import { movingRequests, scriptingRequests } from "../../sim/worker/requests/scripting.ts";
import type { Parts } from "../../sim/worker/runner.ts";
import { Seeker } from "../../sim/worker/seeker.ts";

const requests = (seeker: Seeker) => ({
  ...coreRequests,
  ...scriptingRequests,
  ...movingRequests,
  ...seeker.requests,
  load: seeker.around(coreRequests.load),
  setRule: seeker.around(coreRequests.setRule),
  paste: seeker.around(scriptingRequests.paste),
});

export type Handlers = ReturnType<typeof requests>;

export function equip(
  now: Clock,
  session: Session,
  outbox: Outbox,
): Pick<Parts, "handlers" | "keeper" | "announce" | "dyer" | "card"> {
  const card = new Card(now, session, outbox);
  return {
    handlers: card.around(requests(new Seeker(outbox))),
    keeper: new SnapshotKeeper(now, session, outbox),
    announce: herald(session, outbox),
    dyer: session,
    card,
  };
}
