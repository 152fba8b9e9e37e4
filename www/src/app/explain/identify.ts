/**
 * The Identify panel.
 *
 * The universe is studied from its latest edit, so one verdict is true at every generation that follows from that. A
 * selection, and a pattern whose story is too long to follow, are studied from the generation that is shown.
 */

import { html, nothing } from "lit";
import { nameObjects } from "../../library/names.ts";
import type { Census } from "../../sim/findings.ts";
import type { ResultOf } from "../../sim/protocol.ts";
import type { Status } from "../../sim/types.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { type Key, Tied } from "../shell/tied.ts";
import { type Content, count, facts, toggle } from "../shell/widgets.ts";
import { CensusTable } from "./census.ts";
import { kindMeaning, t } from "./identify-strings.ts";
import type { CameraLock } from "./lock.ts";
import { kindName, t as shared } from "./strings.ts";
import { renderTally } from "./tally.ts";
import { renderVitals } from "./vitals.ts";
import { learnNames, speedText } from "./words.ts";

/** How long edits must have stopped before the pattern is studied again. */
const QUIET_MS = 250;

type Identity = ResultOf<"identify">;

/** A question to the worker. Without an answer, an aborted one was cancelled or has failed. */
interface Study<Answer> {
  readonly controller: AbortController;
  answer?: Answer;
}

/** Null if there were too many cells. */
type Table = CensusTable | null;

interface Finding {
  readonly identity: Identity;
  /** The objects that it settles into. */
  readonly table: Table;
}

function headline({ kind, settlesAt, from }: Identity): string {
  if (settlesAt === from && kind === "settles") return t("alreadySettled");
  if (settlesAt === from && kind === "dies") return t("empty");
  return kindName(kind, { generation: shortCount(settlesAt ?? 0n) });
}

/** What is left of a pattern that has settled, if all of it moves alike. */
function remainsOf({ period, displacement }: Identity): string | null {
  if (!displacement) return null;
  return kindName(displacement.x || displacement.y ? "spaceship" : period === 1n ? "still-life" : "oscillator");
}

function renderVerdict(app: App, { identity, table }: Finding, now: bigint): Content {
  const { kind, period, displacement, speed, settlesAt, from } = identity;
  const rows: [string, Content][] = [];
  const remains = kind === "settles" && settlesAt !== null && now >= settlesAt && remainsOf(identity);
  if (remains) rows.push([t("now"), remains]);
  if (displacement && period && period > 1n) rows.push([t("period"), count(period)]);
  if (speed && displacement) {
    rows.push([t("speed"), speedText(speed)], [t("displacement"), `(${displacement.x}, ${displacement.y})`]);
  }
  const goTo = (generation: bigint): Promise<unknown> => table?.visit() ?? app.life.goTo(generation);
  return html`<div class="verdict" data-kind=${kind}><h3>${headline(identity)}</h3><p class="hint">${kindMeaning(kind)}</p></div>
    ${rows.length ? facts(rows) : nothing}
    ${
      settlesAt && settlesAt > from && settlesAt !== now
        ? html`<button type="button" class="button" @click=${() => app.attempt(() => goTo(settlesAt))}>${t("goTo", { generation: shortCount(settlesAt) })}</button>`
        : nothing
    }`;
}

export function identify(app: App, lock: CameraLock): { render(): Content; startAfresh(): void } {
  const { stage } = app;
  const editor = editorOf(app);
  /** Whether the next study was asked for, and so need not wait for edits to stop. */
  let isAskedFor = true;
  /** The generation at which the universe last stood still. A run would otherwise restart a study at every frame. */
  let rest: bigint | undefined;
  /** The generations that the studies of a moment offer to go to. Going there to see must not replace them. */
  const offered = new Set<bigint | null>();

  const study = <Answer>(keyOf: (status: Status) => Key, ask: (signal: AbortSignal) => Promise<Answer>) =>
    new Tied(stage, keyOf, (outdated): Study<Answer> => {
      const made: Study<Answer> = { controller: new AbortController() };
      const conduct = async (): Promise<void> => {
        made.answer = await ask(made.controller.signal);
      };
      const timer = setTimeout(
        async () => (await app.attempt(conduct)) || made.controller.abort(),
        isAskedFor ? 0 : QUIET_MS,
      );
      outdated.addEventListener("abort", () => {
        clearTimeout(timer);
        made.controller.abort();
      });
      return made;
    });

  const tableOf = (census: Census | null, lasting: boolean, signal: AbortSignal): Table => {
    const table = census && new CensusTable(app, lock, census, lasting);
    signal.addEventListener("abort", () => table?.clear());
    return table;
  };
  const find = async (asked: Promise<Identity>, signal: AbortSignal): Promise<Finding> => {
    const [identity] = await Promise.all([asked, learnNames()]);
    await nameObjects(identity.census?.rows);
    signal.throwIfAborted();
    app.announce(headline(identity));
    return { identity, table: tableOf(identity.census, true, signal) };
  };
  const offer = (generation: bigint | null, signal: AbortSignal): void => {
    offered.add(generation);
    signal.addEventListener("abort", () => offered.delete(generation));
  };
  const momentOf = ({ branch, generation }: Status): Key => {
    if (!stage.state.playing && !stage.state.jump && !offered.has(generation)) rest = generation;
    return [branch, editor.selection, rest];
  };

  const story = study(
    ({ branch }) => [branch, editor.selection],
    (signal) => find(stage.request("identifyFrom", app.status?.timeline.editedAt ?? 0n, { signal }), signal),
  );
  const moment = study(momentOf, async (signal) => {
    const finding = await find(stage.request("identify", editor.selection, { signal }), signal);
    offer(finding.identity.settlesAt, signal);
    return finding;
  });
  const objects = study(momentOf, async (signal) => {
    const census = await stage.request("census", editor.selection, { signal });
    await nameObjects(census?.rows);
    signal.throwIfAborted();
    offer(census?.generation ?? null, signal);
    return tableOf(census, false, signal);
  });

  const tally = study(momentOf, (signal) => stage.request("countStates", null, { signal }));

  const startAfresh = (): void => {
    for (const each of [story, moment, objects, tally]) each.drop();
    isAskedFor = true;
  };

  /** The study that says the most about the generation that is shown. */
  const best = (now: bigint): Study<Finding> => {
    if (editor.selection) return moment.value;
    const identity = story.value.answer?.identity;
    const isOpen = identity?.kind === "unknown" && now > identity.from;
    return isOpen && moment.value.answer ? moment.value : story.value;
  };

  const renderStudy = ({ answer, controller }: Study<Finding>, now: bigint): Content => {
    const again = html`<button type="button" class="button" @click=${startAfresh}>${t("again")}</button>`;
    if (!answer && controller.signal.aborted) return html`<p>${t("cancelled")}</p>${again}`;
    if (!answer && app.stage.state.jump && app.stage.state.delay?.holdsUpOthers) {
      return html`<p>${t("afterJump")}</p>
        <button type="button" class="button" @click=${() => app.attempt(() => app.life.pause())}>${t("stopJump")}</button>`;
    }
    if (!answer) {
      return html`<p>${t("studying")}</p>
        <progress aria-label=${t("studying")}></progress>
        <button type="button" class="button" @click=${() => controller.abort()}>${shared("cancel")}</button>`;
    }
    const { kind, settlesAt, from, hasCensus } = answer.identity;
    const isEmpty = kind === "dies" && settlesAt === from;
    const table = hasCensus && settlesAt === null ? objects.value.answer : answer.table;
    const states = !editor.selection && (app.status?.states ?? 2) > 2 && tally.value.answer;
    return html`${editor.selection ? html`<p class="hint">${t("ofSelection", { generation: shortCount(from) })}</p>` : nothing}
      ${isEmpty ? html`<p>${t("empty")}</p>` : renderVerdict(app, answer, now)}
      ${table === null ? html`<p class="hint">${t(hasCensus ? "tooMany" : "noCensus")}</p>` : table?.render()}
      ${renderVitals(answer.identity, stage.state.camera.lattice)}
      ${states ? renderTally(app, states) : nothing}
      ${stage.state.playing && (settlesAt === null || editor.selection) ? again : nothing}`;
  };

  const render = (): Content => {
    const now = app.status?.generation ?? 0n;
    const content = renderStudy(best(now), now);
    isAskedFor = false;
    const stops = app.action("stop-when-settled")?.active?.() ?? false;
    return html`${content}${toggle(shared("stopWhenSettled"), stops, () => app.run("stop-when-settled"))}`;
  };

  return { render, startAfresh };
}
