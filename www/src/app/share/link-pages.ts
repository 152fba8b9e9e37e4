/** The Share dialog's pages for a link and for an embed, which have one live preview. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Check, Copy, Download } from "lucide";
import { encodeLink } from "../../link/index.ts";
import { editorOf } from "../editor/editor.ts";
import { type App, messageOf } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { copyText, download } from "../shell/transfer.ts";
import { type Content, field, icon, segmented, toggle } from "../shell/widgets.ts";
import { areaOf, type Framing, framingChoice } from "./framing.ts";
import { type Attributes, iframeSnippet, scriptSnippet } from "./snippets.ts";
import { t } from "./strings.ts";
import { capture, type Subject } from "./subject.ts";

/** Several chat apps cut or refuse a message that is longer. */
const LONGEST_FOR_CHAT = 2000;
/** Firefox refuses an address of more than a mebibyte. */
const LONGEST_LINK = 1_000_000;
/** A longer snapshot is neither packed, since it would not fit a link, nor run a second time as a preview. */
const LONGEST_SNAPSHOT = 8_000_000;
/** Stands in for the file, and for the host of a page that was opened from disk. */
const FILE_NAME = "pattern.json";
const SOME_HOST = "https://example.com/boundless/";

const CONTROLS = ["none", "minimal", "full"] as const;

function selectAll(event: Event): void {
  (event.target as HTMLTextAreaElement).select();
}

export class LinkPages {
  private subject: Subject | null = null;
  private prepared: Promise<void> | null = null;
  private problem = "";
  /** Null if the pattern is too large for a link. The embed's has no camera, as its window has another size. */
  private fragment: string | null = null;
  private embedFragment: string | null = null;
  /** The button says so itself, since a message would appear behind the dialog. */
  private copied = "";
  private kind: "script" | "iframe" = "script";
  private controls: (typeof CONTROLS)[number] = "minimal";
  private framing: Framing;
  private readonly flags = { autoplay: true, follow: false, editable: false };
  private readonly closing = new AbortController();

  constructor(
    private readonly app: App,
    private playing: boolean,
  ) {
    // An embed is wide, so a phone's tall view would leave the pattern tiny.
    this.framing = editorOf(app).selection ? "selection" : innerWidth > innerHeight ? "view" : "whole";
  }

  show(): void {
    this.prepared ??= this.update(async () => {
      const subject = await capture(this.app, this.closing.signal);
      await this.encode(subject);
      this.subject = subject;
    });
  }

  close(): void {
    this.closing.abort();
  }

  /** The preview, and the controls. */
  render(page: "link" | "embed"): [Content, Content] {
    const { subject, problem } = this;
    if (problem) return [nothing, html`<p class="problem" role="alert">${problem}</p>`];
    if (!subject) return [nothing, html`<progress aria-label=${t("preparing")}></progress>`];
    const [attributes, text] = page === "link" ? this.linkPreview(subject) : this.embedding(subject, subject.snapshot);
    const preview =
      text.length > LONGEST_SNAPSHOT
        ? html`<p class="hint">${t("noPreview")}</p>`
        : guard([String(attributes), text], () => this.element(attributes, text));
    return [preview, page === "link" ? this.renderLink(subject) : this.renderEmbed(subject)];
  }

  private async update(work: () => Promise<void>): Promise<void> {
    await work().catch((error: unknown) => {
      this.problem = messageOf(error);
    });
    this.app.refresh();
  }

  private async encode({ snapshot, named, inline }: Subject): Promise<void> {
    if (!named && snapshot.length > LONGEST_SNAPSHOT) return;
    const { speed } = this.app.stage.state.options;
    const fragment = await encodeLink({
      ...(named ?? { snapshot }),
      speed,
      loop: this.app.loop,
      playing: this.playing,
    });
    this.fragment = fragment.length <= LONGEST_LINK ? fragment : null;
    if (!named && inline) this.embedFragment ??= await encodeLink({ snapshot: inline, playing: false });
  }

  private element(attributes: Attributes, text: string): HTMLElement {
    const element = document.createElement("boundless-life");
    for (const [name, value] of attributes) element.setAttribute(name, value);
    element.setAttribute("theme", this.app.life.getAttribute("theme") ?? "auto");
    element.textContent = text;
    return element;
  }

  /** The attributes that make an element show and run the pattern as this page does. */
  private likeness(framing: Framing): Attributes[number][] {
    const { loop, stage } = this.app;
    const area = areaOf(this.app, framing);
    const attributes: Attributes[number][] = [];
    if (area) attributes.push(["area", [area.x, area.y, area.width, area.height].join()]);
    if (loop) attributes.push(["loop", loop.length === "settled" ? "" : String(loop.length)]);
    return [...attributes, ["speed", String(stage.state.options.speed)]];
  }

  private linkPreview({ snapshot, inline }: Subject): [Attributes, string] {
    const autoplay: Attributes = this.playing ? [["autoplay", ""]] : [];
    return [[["controls", "none"], ...this.likeness("view"), ...autoplay], inline ?? snapshot];
  }

  /** The element's attributes and text. `long` is the text of a pattern that is too long to be inline. */
  private embedding({ named, inline }: Subject, long: string): [Attributes, string] {
    const attributes: Attributes[number][] = [];
    if (named) attributes.push(["pattern", named.pattern]);
    if (named?.generation) attributes.push(["generation", String(named.generation)]);
    if (!named && !inline && !long) attributes.push(["src", FILE_NAME]);
    if (this.controls !== "minimal") attributes.push(["controls", this.controls]);
    attributes.push(...this.likeness(this.flags.follow ? "whole" : this.framing));
    for (const [name, on] of Object.entries(this.flags)) if (on) attributes.push([name, ""]);
    return [attributes, named ? "" : (inline ?? long)];
  }

  private renderLink(subject: Subject): Content {
    if (this.fragment === null) return html`<p>${t("tooLarge")}</p>${this.fileButton(subject, "button primary")}`;
    const link = `${location.href.replace(/[?#].*/, "").replace(/index\.html$/, "")}#${this.fragment}`;
    const isLong = link.length > LONGEST_FOR_CHAT;
    const setPlaying = (on: boolean): void => {
      this.playing = on;
      void this.update(() => this.encode(subject));
    };
    return html`${this.code(t("link"), link, t("linkHint"))}
      ${toggle(t("autoplay"), this.playing, setPlaying)}
      ${isLong ? html`<p class="share-warning" role="status">${t("longLink", { length: exactCount(link.length) })}</p>` : nothing}
      ${this.localWarning()}
      <div class="row share-buttons">
        ${isLong ? this.fileButton(subject, "button grow") : nothing}${this.copyButton(t("copyLink"), link)}
      </div>`;
  }

  private renderEmbed(subject: Subject): Content {
    const base = location.protocol === "file:" ? SOME_HOST : new URL("./", location.href).href;
    const [attributes, text] = this.embedding(subject, "");
    const snippet =
      this.kind === "script"
        ? scriptSnippet(base, attributes, text)
        : iframeSnippet(base, attributes, this.embedFragment ?? "", this.app.title);
    const needsFile = !subject.named && !subject.inline;
    const kinds = (["script", "iframe"] as const).map((kind) => [kind, t(kind)] as const);
    const controls = CONTROLS.map((name) => [name, t(name)] as const);
    const flag = (name: keyof typeof this.flags): Content =>
      toggle(t(name), this.flags[name], (on) => Object.assign(this.flags, { [name]: on }));
    return html`<div class="row wrap share-pair">
        ${segmented(t("snippet"), kinds, this.kind, (kind) => Object.assign(this, { kind }))}
        ${segmented(t("controls"), controls, this.controls, (controls) => Object.assign(this, { controls }))}
      </div>
      ${this.flags.follow ? nothing : framingChoice(this.app, this.framing, (framing) => Object.assign(this, { framing }))}
      <div>${flag("autoplay")}${flag("follow")}${flag("editable")}</div>
      ${this.code(t("code"), snippet, t(`${this.kind}Hint`))}
      ${needsFile ? html`<p class="share-warning">${t("needsFile", { name: FILE_NAME })}</p>` : nothing}
      ${this.localWarning()}
      <div class="row share-buttons">
        ${needsFile ? this.fileButton(subject, "button grow") : nothing}${this.copyButton(t("copyCode"), snippet)}
      </div>`;
  }

  private code(label: string, text: string, hint: string): Content {
    const box = html`<textarea class="mono" rows="4" readonly spellcheck="false" .value=${text} @focus=${selectAll}></textarea>`;
    return field(label, box, hint);
  }

  private localWarning(): Content {
    const isLocal = /^(|localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    return isLocal ? html`<p class="hint">${t("local")}</p>` : nothing;
  }

  private copyButton(label: string, text: string): Content {
    const copy = (): unknown =>
      this.update(async () => {
        await navigator.clipboard?.writeText(text).then(
          () => Object.assign(this, { copied: text }),
          () => {},
        );
        if (this.copied === text) this.app.announce(t("copied"));
        else await copyText(this.app, text);
      });
    const [shape, words] = this.copied === text ? [Check, t("copied")] : [Copy, label];
    return html`<button type="button" class="button primary grow" @click=${copy}>${icon(shape)}${words}</button>`;
  }

  private fileButton({ snapshot }: Subject, classes: string): Content {
    const save = (): void => download(this.app, snapshot, "json");
    return html`<button type="button" class=${classes} @click=${save}>${icon(Download)}${t("downloadFile")}</button>`;
  }
}
