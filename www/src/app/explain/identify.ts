/** The Identify panel. While it is open, it studies the selection or the universe again after every edit. */

import { html, nothing } from "lit";
import { ScanSearch } from "lucide";
import type { ResultOf } from "../../sim/protocol.ts";
import type { Rect } from "../../sim/types.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { type Content, count, facts, toggle } from "../shell/widgets.ts";
import { CensusTable } from "./census.ts";
import type { CameraLock } from "./lock.ts";
import { kindMeaning, kindName, t } from "./strings.ts";
import { learnNames, speedText } from "./words.ts";

/** How long edits must have stopped before the pattern is studied again. */
const QUIET_MS = 250;

type Identity = ResultOf<"identify">;

interface Study {
  readonly revision: number;
  readonly area: Rect | null;
  readonly controller: AbortController;
  identity?: Identity;
  /** Null if there were too many cells. */
  table?: CensusTable | null;
}

function headline({ kind, settlesAt, from }: Identity): string {
  if (settlesAt === from && kind === "settles") return t("alreadySettled");
  if (settlesAt === from && kind === "dies") return t("empty");
  return kindName(kind, { generation: shortCount(settlesAt ?? 0n) });
}

function renderVerdict(app: App, identity: Identity, table: CensusTable | null | undefined): Content {
  const { kind, period, displacement, speed, settlesAt, from } = identity;
  const rows: [string, Content][] = [];
  if (displacement && period && period > 1n) rows.push([t("period"), count(period)]);
  if (speed && displacement) {
    rows.push([t("speed"), speedText(speed)], [t("displacement"), `(${displacement.x}, ${displacement.y})`]);
  }
  const goTo = (generation: bigint): Promise<unknown> => table?.visit() ?? app.life.goTo(generation);
  return html`<div class="verdict" data-kind=${kind}><h3>${headline(identity)}</h3><p class="hint">${kindMeaning(kind)}</p></div>
    ${rows.length ? facts(rows) : nothing}
    ${
      settlesAt && settlesAt > from
        ? html`<button type="button" class="button" @click=${() => app.attempt(() => goTo(settlesAt))}>${t("goTo", { generation: shortCount(settlesAt) })}</button>`
        : nothing
    }`;
}

export function identify(app: App, lock: CameraLock): void {
  let study: Study | null = null;
  let timer: number | undefined;

  const drop = (): void => {
    clearTimeout(timer);
    study?.controller.abort();
    study?.table?.clear();
    study = null;
  };

  const conduct = async (current: Study): Promise<void> => {
    const { stage } = app;
    const options = { signal: current.controller.signal };
    const [identity] = await Promise.all([stage.request("identify", current.area, options), learnNames()]);
    current.identity = identity;
    app.announce(headline(identity));
    app.refresh();
    const census = identity.settlesAt === null ? await stage.request("census", current.area, options) : identity.census;
    current.table = census && new CensusTable(app, lock, census, identity.settlesAt !== null);
  };

  const begin = (delay = 0): void => {
    drop();
    const area = editorOf(app).selection;
    const current: Study = { revision: app.status?.revision ?? 0, area, controller: new AbortController() };
    study = current;
    timer = window.setTimeout(async () => {
      if (!(await app.attempt(() => conduct(current)))) current.controller.abort();
    }, delay);
  };

  const renderStudy = ({ identity, table, area, controller }: Study): Content => {
    const again = html`<button type="button" class="button" @click=${() => begin()}>${t("again")}</button>`;
    if (identity?.kind === "dies" && identity.settlesAt === identity.from) return html`<p>${t("empty")}</p>`;
    if (!identity && controller.signal.aborted) return html`<p>${t("cancelled")}</p>${again}`;
    if (!identity) {
      return html`<p>${t("studying")}</p>
        <progress aria-label=${t("studying")}></progress>
        <button type="button" class="button" @click=${() => controller.abort()}>${t("cancel")}</button>`;
    }
    return html`${area ? html`<p class="hint">${t("ofSelection")}</p>` : nothing}
      ${renderVerdict(app, identity, table)}
      ${table === null ? html`<p class="hint">${t("tooMany")}</p>` : table?.render()}
      ${identity.settlesAt === null || area ? again : nothing}`;
  };

  const render = (): Content => {
    // The page is drawn after every edit and every change of selection, so this notices both.
    if (study?.revision !== (app.status?.revision ?? 0) || study.area !== editorOf(app).selection) begin(QUIET_MS);
    const stops = app.action("stop-when-settled")?.active?.() ?? false;
    return html`${study && renderStudy(study)}${toggle(t("stopWhenSettled"), stops, () => app.run("stop-when-settled"))}`;
  };

  app.addPanel({
    id: "identify",
    group: "explore",
    title: () => t("identify"),
    icon: ScanSearch,
    keys: ["I"],
    place: "top-wide",
    render,
    opened: begin,
    closed: drop,
  });
}
