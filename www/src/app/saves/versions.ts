/** The versions of one work: the latest few as pictures, and the rest folded by time. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { ChevronRight } from "lucide";
import type { Version } from "../../sim/vault/records.ts";
import type { App } from "../shell/app.ts";
import { thumbnail } from "../shell/thumbnail.ts";
import { type Content, icon } from "../shell/widgets.ts";
import { fold } from "./folds.ts";
import { t } from "./gallery-strings.ts";
import { countVersions, summaryOf, when } from "./words.ts";

const LATEST = 6;

export interface Numbered extends Version {
  /** From 1, for the oldest. */
  readonly number: number;
}

export class VersionList {
  /** The newest first. */
  private versions: Numbered[] = [];
  private readonly unfolded = new Set<string>();

  constructor(
    readonly work: string,
    private readonly open: (version: Version) => void,
    private readonly app: Pick<App, "refresh" | "stage">,
  ) {}

  show(versions: readonly Version[]): void {
    this.versions = versions.map((version, index) => ({ ...version, number: versions.length - index }));
  }

  /** `current` is the edit that is on the screen. */
  render(current: string | null): Content {
    const [latest, earlier] = [this.versions.slice(0, LATEST), this.versions.slice(LATEST)];
    if (earlier.length <= LATEST) return this.renderTiles(this.versions, current);
    return [this.renderTiles(latest, current), this.renderFolds(fold(earlier) ?? [earlier], current, 0)];
  }

  private picture(version: Version): Content {
    return thumbnail(version.thumbnail, this.app.stage.display.pageTheme, version.root);
  }

  private renderTiles(versions: Numbered[], current: string | null): Content {
    const tile = (version: Numbered): Content => html`<li>
      <button type="button" class="tile" aria-current=${version.edit === current ? "true" : nothing} @click=${() => this.open(version)}>
        ${this.picture(version)}
        <b>${t("version", { number: version.number })}</b>
        <span class="hint">${when(version.savedAt)}</span>
        ${summaryOf(version)}
      </button>
    </li>`;
    return html`<ul class="tiles versions">${repeat(versions, ({ edit }) => edit, tile)}</ul>`;
  }

  private renderFolds(groups: Numbered[][], current: string | null, depth: number): Content {
    const keyOf = (group: Numbered[]): string => `${depth} ${group.at(-1)?.edit}`;
    const renderFold = (group: Numbered[]): Content => {
      const [key, newest, oldest] = [keyOf(group), group[0] as Numbered, group.at(-1) as Numbered];
      const unfolded = this.unfolded.has(key);
      const toggle = (): void => {
        if (!this.unfolded.delete(key)) this.unfolded.add(key);
        this.app.refresh();
      };
      const inside = (): Content => {
        const parts = fold(group);
        return parts ? this.renderFolds(parts, current, depth + 1) : this.renderTiles(group, current);
      };
      return html`<li>
        <button type="button" class="menu-row" aria-expanded=${unfolded} @click=${toggle}>
          ${icon(ChevronRight)}${this.picture(newest)}
          <span class="grow">${when(oldest.savedAt, newest.savedAt)}</span>
          <span class="hint">${countVersions(group.length)}</span>
        </button>
        ${unfolded ? inside() : nothing}
      </li>`;
    };
    return html`<ul class="folds">${repeat(groups, keyOf, renderFold)}</ul>`;
  }
}
