/** The reader's card: the caption, and the buttons that play a story or step through it. */

import "./story.css";
import { html, nothing } from "lit";
import { ref } from "lit/directives/ref.js";
import { styleMap } from "lit/directives/style-map.js";
import { ChevronLeft, ChevronRight, CirclePause, CirclePlay, X } from "lucide";
import { type Guide, guideOf } from "../../story/scenes/guide.ts";
import { longestCaption } from "../../story/scenes/scene.ts";
import { turnOn } from "../../story/scenes/turning.ts";
import type { App } from "../shell/app.ts";
import { actionButton, type Content, iconButton } from "../shell/widgets.ts";
import { t } from "./panel-strings.ts";

export class Reader {
  private readonly guide: Guide;
  /** The work whose card has been closed. */
  private hidden: string | undefined;

  constructor(private readonly app: App) {
    const guide = guideOf(app.stage);
    this.guide = guide;
    let place = guide.index;
    guide.onChange(() => {
      if (guide.index !== place && guide.scene) this.reopen();
      place = guide.index;
      app.refresh();
    });
    const group = "explore";
    const step = (id: "previous" | "next", by: number) => ({
      id: `${id}-scene`,
      title: () => t(id),
      enabled: () => guide.canStep(by),
      run: () => guide.step(by),
    });
    app.addActions(
      { ...step("previous", -1), group, icon: ChevronLeft, keys: ["PageUp"] },
      { ...step("next", 1), group, icon: ChevronRight, keys: ["PageDown"] },
      {
        id: "play-story",
        group,
        title: () => t(guide.playing ? "pause" : "play"),
        icon: () => (guide.playing ? CirclePause : CirclePlay),
        enabled: () => guide.story.scenes.length > 0,
        run: () => guide.toggle(),
      },
    );
  }

  reopen(): void {
    this.hidden = undefined;
  }

  private readonly listen = (card?: Element): void => {
    if (card) turnOn(card as HTMLElement, (by) => this.guide.step(by));
  };

  render(): Content {
    const { app, guide } = this;
    const { story, scene, index } = guide;
    const count = story.scenes.length;
    if (count === 0 || this.hidden === app.status?.work) return nothing;
    const hide = (): void => {
      if (guide.playing) guide.toggle();
      this.hidden = app.status?.work;
    };
    const place = (number: number): Content => html`<b aria-hidden="true">${number}&thinsp;/&thinsp;${count}</b>`;
    const caption = scene
      ? html`${place(index + 1)}<span class="unseen">${t("position", { place: index + 1, count })} </span>${scene.caption}`
      : html`<strong>${t(count === 1 ? "single" : "invitation", { count })}</strong>`;
    // The longest caption sets the height, so that the camera's room is the same at every scene.
    return html`<div class="card story-card" role="group" aria-label=${t("story")} ${ref(this.listen)}>
      <i class="story-progress" style=${styleMap({ "--share": String((index + 1) / count) })}></i>
      <div class="story-text" tabindex="0">
        <p aria-live="polite" aria-atomic="true">${caption}</p>
        <p class="longest">${place(count)}${longestCaption(story)}</p>
      </div>
      <div class="strip">
        ${["previous-scene", "play-story", "next-scene"].map((id) => actionButton(app, id))}${iconButton(X, t("hide"), hide)}
      </div>
    </div>`;
  }
}
