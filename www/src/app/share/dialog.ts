/** What the Share dialog holds: its three pages, and the choice among them. */

import "./share.css";
import { html } from "lit";
import type { App } from "../shell/app.ts";
import { type Content, segmented } from "../shell/widgets.ts";
import { LinkPages } from "./link-pages.ts";
import { t } from "./page-strings.ts";
import { PicturePage } from "./picture-page.ts";

const PAGES = ["link", "embed", "picture"] as const;
export type Page = (typeof PAGES)[number];

export class SharePages {
  private readonly links: LinkPages;
  private readonly picture: PicturePage;

  constructor(
    app: App,
    private page: Page,
    playing: boolean,
  ) {
    [this.links, this.picture] = [new LinkPages(app, playing), new PicturePage(app)];
  }

  render(): Content {
    const { page } = this;
    const [preview, controls] = page === "picture" ? this.picture.render() : this.links.render(page);
    const choices = PAGES.map((name) => [name, t(name)] as const);
    return html`<div class="share">
      <div class="share-pages">${segmented(t("shareAs"), choices, page, (page) => Object.assign(this, { page }))}</div>
      <div class="share-preview" data-page=${page}>${preview}</div>
      <div class="stack share-controls">${controls}</div>
    </div>`;
  }

  close(): void {
    this.links.close();
    this.picture.close();
  }
}
