/** What the app's workers are made of, besides the parts that every worker has. */

import type { Session } from "#wasm/boundless.js";
import { Archivist } from "../../sim/vault/archivist.ts";
import { Store } from "../../sim/vault/store.ts";
import { Vault } from "../../sim/vault/vault.ts";
import { Card, cardRequests } from "../../sim/worker/card/index.ts";
import type { Clock } from "../../sim/worker/clock.ts";
import { herald } from "../../sim/worker/herald.ts";
import type { Outbox } from "../../sim/worker/outbox.ts";
import { analysisRequests } from "../../sim/worker/requests/analysis.ts";
import { benchRequests } from "../../sim/worker/requests/bench.ts";
import { coreRequests } from "../../sim/worker/requests/core.ts";
import { editingRequests } from "../../sim/worker/requests/editing.ts";
import { pictureRequests } from "../../sim/worker/requests/picture.ts";
import { ruleRequests } from "../../sim/worker/requests/rules.ts";
import { movingRequests, scriptingRequests } from "../../sim/worker/requests/scripting.ts";
import { type studies, studyRequests } from "../../sim/worker/requests/studies.ts";
import { thumbnailRequests } from "../../sim/worker/requests/thumbnails.ts";
import { timelineRequests } from "../../sim/worker/requests/timeline.ts";
import { workRequests } from "../../sim/worker/requests/works.ts";
import type { Parts } from "../../sim/worker/runner.ts";
import { Seeker } from "../../sim/worker/seeker.ts";

const requests = (seeker: Seeker) => ({
  ...coreRequests,
  ...editingRequests,
  ...timelineRequests,
  ...analysisRequests,
  ...benchRequests,
  ...studyRequests,
  ...pictureRequests,
  ...thumbnailRequests,
  ...scriptingRequests,
  ...movingRequests,
  ...cardRequests,
  ...ruleRequests,
  ...seeker.requests,
  load: seeker.around(coreRequests.load),
  paste: seeker.around(scriptingRequests.paste),
  startPaste: seeker.around(editingRequests.startPaste),
  describeRule: seeker.around(ruleRequests.describeRule),
  preview: seeker.around(ruleRequests.preview),
  newSoup: seeker.around(editingRequests.newSoup),
  vet: seeker.around(editingRequests.vet),
  /** In the app a person chooses the rule, so it does not wait for a long jump. */
  setRule: seeker.around({ ...coreRequests.setRule, byHand: true }),
});

/** The page asks for a study like anything else, and the scholar takes it to the second worker. */
export type Handlers = ReturnType<typeof requests> & ReturnType<typeof workRequests> & typeof studies;

export function equip(
  now: Clock,
  session: Session,
  outbox: Outbox,
): Pick<Parts, "handlers" | "keeper" | "lend" | "announce" | "dyer" | "card"> {
  const card = new Card(now, session, outbox);
  const keeper = new Archivist(
    now,
    () => Date.now(),
    session,
    (desk, backlog, changed) => new Vault(now, new Store(), desk, backlog, changed),
    (news) => outbox.tell(news),
  );
  return {
    handlers: card.around({ ...requests(new Seeker(outbox)), ...workRequests(keeper) }),
    keeper,
    lend: (mebibytes) => session.lend(mebibytes),
    announce: herald(session, outbox),
    dyer: session,
    card,
  };
}
