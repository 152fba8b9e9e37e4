/**
 * The gallery of all that a part can make of the other cells. It fills batch by batch, so stopping keeps what was found.
 *
 * It holds for as long as the target is the same: in the branch in which it was made, and in those that choosing from
 * it has led to. So a person can choose, play, and choose again.
 */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { nameObjects } from "../../library/names.ts";
import { isCancelled } from "../../problems/problem.ts";
import type { Hit, Outcome, Part } from "../../sim/findings.ts";
import type { Rect, Status } from "../../sim/types.ts";
import { editorOf } from "../editor/editor.ts";
import { learnNames } from "../explain/words.ts";
import type { App } from "../shell/app.ts";
import { exactCount, shortCount } from "../shell/numbers.ts";
import { objectPicture } from "../shell/portrait.ts";
import type { Content } from "../shell/widgets.ts";
import { t } from "./bench-strings.ts";
import { objectCount, outcomeText, remains } from "./outcome.ts";
import { partPicture } from "./pictures.ts";

/** A batch of trials grows or shrinks until it takes about this long. */
const BATCH_MS = 300;
const MOST_TILES = 90;
const MOST_PICTURES = 3;
/** The cells that are shown round a part that was placed out of sight. */
const MARGIN = 10n;

/** Outcomes are the same if they leave the same objects, wherever those are. */
function keyOf({ identity, untouched, destroyed, population, cutsStream }: Outcome): string {
  const { kind, census, period, speed } = identity;
  const objects = census?.rows.map(({ apgcode, count }) => `${count} ${apgcode}`);
  return (objects ? [...objects, untouched && destroyed] : [kind, period, speed, population, cutsStream]).join();
}

/** The tidiest come first, and of those the gentlest and the quickest. */
function byTidiness({ outcome: a }: Hit, { outcome: b }: Hit): number {
  const mess = ({ identity: { census, settlesAt }, population }: Outcome): number =>
    settlesAt === null ? Number.MAX_VALUE : census ? objectCount(census.rows) : Number(population);
  const harm = ({ untouched, destroyed }: Outcome): number => untouched && destroyed;
  return mess(a) - mess(b) || harm(a) - harm(b) || Number((a.identity.settlesAt ?? 0n) - (b.identity.settlesAt ?? 0n));
}

export class Collisions {
  private readonly controller = new AbortController();
  private readonly hits = new Map<string, Hit>();
  /** For each branch in which the gallery holds: the frame of the part among the cells, and what it would make. */
  private readonly branches = new Map<string, { readonly frame: Rect | null; readonly hit?: Hit }>();
  private done = 0;
  private total = 0;

  /** `selection` is null if the part is a paste. */
  constructor(
    private readonly app: App,
    private readonly part: Part,
    private readonly selection: Rect | null,
    private readonly start: Status,
  ) {
    this.branches.set(start.branch, { frame: selection });
  }

  get isRunning(): boolean {
    return !this.controller.signal.aborted;
  }

  /** Whether there is anything to show in the work that is open. */
  get isShown(): boolean {
    return this.app.status?.work === this.start.work && (this.isRunning || this.total > 0);
  }

  stop(): void {
    this.controller.abort();
  }

  async run(): Promise<void> {
    const { app, part, start } = this;
    const stopWatching = app.stage.on("change", ({ status }) => {
      if (status?.branch !== start.branch || status.generation !== start.generation) this.stop();
    });
    try {
      for (let size = 8; !this.total || this.done < this.total; ) {
        const began = performance.now();
        const order = { part, isPasted: !this.selection, first: this.done, end: this.done + size };
        const { total, hits } = await app.stage.request("collide", order, { signal: this.controller.signal });
        await Promise.all([
          nameObjects(hits.flatMap(({ outcome }) => outcome.identity.census?.rows ?? [])),
          learnNames(),
        ]);
        for (const hit of hits) this.record(hit);
        [this.done, this.total] = [Math.min(order.end, total), total];
        size = performance.now() - began < BATCH_MS ? Math.min(2 * size, 256) : Math.max(size >> 1, 2);
        app.refresh();
      }
      app.announce(this.summary());
    } catch (error) {
      if (!isCancelled(error)) throw error;
    } finally {
      stopWatching();
      this.stop();
    }
  }

  private record(hit: Hit): void {
    const key = keyOf(hit.outcome);
    const known = this.hits.get(key);
    if (!known || byTidiness(hit, known) < 0) this.hits.set(key, hit);
  }

  private summary(): string {
    return t("tried", {
      count: exactCount(this.hits.size),
      done: exactCount(this.done),
      total: exactCount(this.total),
    });
  }

  private async place(hit: Hit): Promise<void> {
    const { app, start } = this;
    const editor = editorOf(app);
    this.stop();
    editor.paste.end();
    await editor.selectFound(async () => {
      if (!this.branches.has(app.status?.branch ?? "")) return null;
      await app.life.pause();
      if (app.status?.generation !== start.generation) await app.life.goTo(start.generation);
      const known = this.branches.get(app.status?.branch ?? "");
      if (!known) return null;
      const frame = await app.stage.request("putPart", { part: hit.part, replacing: known.frame });
      this.branches.set(app.status?.branch ?? "", { frame, hit });
      app.announce(t("placed", { outcome: outcomeText(hit.outcome, start.generation) }));
      return frame;
    });
    // The selection's cards take their room first.
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve))));
    if (editor.selection) this.reveal(editor.selection);
  }

  private reveal(frame: Rect): void {
    const { stage } = this.app;
    const { camera, options } = stage.state;
    const { top, right, bottom, left } = options.insets;
    const { x, y, width, height } = camera.rectToScreen(frame);
    if (x >= left && y >= top && x + width <= camera.width - right && y + height <= camera.height - bottom) return;
    const [across, down] = [frame.width + 2n * MARGIN, frame.height + 2n * MARGIN];
    stage.fit({ x: frame.x - MARGIN, y: frame.y - MARGIN, width: across, height: down });
  }

  private renderTile([key, hit]: [string, Hit]): Content {
    const { app } = this;
    const { identity, ash } = hit.outcome;
    const here = this.branches.get(app.status?.branch ?? "");
    const objects = identity.census?.rows.slice(0, MOST_PICTURES) ?? [];
    return html`<li data-outcome=${key}>
      <button type="button" class="tile" aria-current=${here?.hit === hit ? "true" : nothing} aria-disabled=${here ? nothing : "true"} @click=${() => app.attempt(() => this.place(hit))}>
        <span class="picture remains">${ash ? partPicture(app, ash.text) : objects.map(({ apgcode }) => objectPicture(app, apgcode, this.start.rule))}</span>
        <b>${remains(hit.outcome)}</b>
        <span class="hint">${identity.settlesAt === null ? nothing : t("at", { generation: shortCount(identity.settlesAt) })}</span>
      </button>
    </li>`;
  }

  render(): Content {
    const all = [...this.hits].sort(([, a], [, b]) => byTidiness(a, b));
    const holds = this.branches.has(this.app.status?.branch ?? "");
    return html`${this.isRunning ? html`<progress aria-label=${t("trying")} max=${this.total || 1} value=${this.total ? this.done : nothing}></progress>` : nothing}
      ${this.total ? html`<p class="hint tried">${this.summary()} ${all.length ? t(holds ? "choose" : "outdated") : nothing}</p>` : nothing}
      ${
        all.length
          ? html`<ul class="tiles outcomes">${repeat(
              all.slice(0, MOST_TILES),
              ([key]) => key,
              (entry) => this.renderTile(entry),
            )}</ul>`
          : nothing
      }
      ${all.length > MOST_TILES ? html`<p class="hint">${t("unlisted", { count: exactCount(all.length - MOST_TILES) })}</p>` : nothing}`;
  }
}
