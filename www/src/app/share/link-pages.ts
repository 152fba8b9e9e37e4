/** The Share dialog's pages for a link and for an embed, which have one live preview. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { Check, Copy, Download } from "lucide";
import { sharedName } from "../../view/colouring.ts";
import { editorOf } from "../editor/editor.ts";
import type { App } from "../shell/app.ts";
import { exactCount } from "../shell/numbers.ts";
import { messageOf } from "../shell/problems.ts";
import { Tied } from "../shell/tied.ts";
import { copyText, download, downloadName, LONGEST_SHOWN } from "../shell/transfer.ts";
import { type Content, field, icon, segmented, textOf, toggle } from "../shell/widgets.ts";
import { areaOf, type Framing, framingChoice } from "./framing.ts";
import { hasMarks } from "./inline.ts";
import { t } from "./page-strings.ts";
import { type Attributes, type Children, elementSnippet, iframeSnippet, scriptSnippet } from "./snippets.ts";
import { stillMarkup } from "./still.ts";
import { capture, LONGEST_SNAPSHOT, type Subject } from "./subject.ts";

/** Several chat apps cut or refuse a message that is longer. */
const LONGEST_FOR_CHAT = 2000;
/** Stands in for the host of a page that was opened from disk. */
const SOME_HOST = "https://example.com/boundless/";

const CONTROLS = ["none", "minimal", "full"] as const;

const CHILDLESS: Children = { pattern: "", tags: [] };

/** The attributes and the children that give the work. `address` is that of their file, if any. */
function sourceOf({ inline }: Subject, address: string | null): [Attributes, Children] {
  return inline ? [inline.attributes, inline] : [address === null ? [] : [["src", address]], CHILDLESS];
}

function selectAll(event: Event): void {
  (event.target as HTMLTextAreaElement).select();
}

interface Capture {
  /** Both are missing while it is being made. */
  subject?: Subject;
  error?: unknown;
  /** Where the preview finds the snapshot. */
  address: string;
}

export class LinkPages {
  private readonly capture: Tied<Capture>;
  /** The markup of the picture for readers without scripts. It is missing while it is being made. */
  private readonly still: Tied<{ markup?: string }>;
  private hasStill = true;
  /** Where the person will put the file of a pattern that is too large for the code. */
  private fileAddress: string | null = null;
  /** The button says so itself, since a message would appear behind the dialog. */
  private copied = "";
  private kind: "script" | "iframe" = "script";
  private controls: (typeof CONTROLS)[number] = "minimal";
  private framing: Framing;
  private readonly flags = { autoplay: true, follow: false, editable: false };

  constructor(
    private readonly app: App,
    private playing: boolean,
  ) {
    // An embed is wide, so a phone's tall view would leave the pattern tiny.
    // A camera that tracks has no fixed view, and an `area` would stop it.
    const isViewKept = innerWidth > innerHeight && app.stage.state.mode !== "lock";
    this.framing = editorOf(app).selection ? "selection" : isViewKept ? "view" : "whole";
    this.flags.follow = app.stage.state.mode === "follow";
    this.capture = new Tied(
      app.stage,
      ({ branch, edit, generation }) => {
        const { home, loop, speed } = app.stage.state.options;
        return [branch, edit, loop === null ? generation : home, loop, speed];
      },
      (outdated) => this.begin(outdated),
    );
    const framing = (): Framing => (this.flags.follow ? "whole" : this.framing);
    this.still = new Tied(
      app.stage,
      ({ branch, edit, generation }) => [branch, edit, generation, framing()],
      (outdated) => {
        const still: { markup?: string } = {};
        // The embed works without it.
        const made = stillMarkup(app, framing(), outdated).catch(() => "");
        void made.then((markup) => Object.assign(still, { markup })).then(() => app.refresh());
        return still;
      },
    );
  }

  close(): void {
    this.capture.drop();
    this.still.drop();
  }

  /** The preview, and the controls. */
  render(page: "link" | "embed"): [Content, Content] {
    const { subject, error, address } = this.capture.value;
    if (error) return [nothing, html`<p class="problem" role="alert">${messageOf(error)}</p>`];
    if (!subject) return [nothing, html`<progress aria-label=${t("preparing")}></progress>`];
    const markup = elementSnippet(
      ...(page === "link" ? this.linkPreview(subject, address) : this.embedding(subject, address)),
    );
    const preview =
      subject.snapshot.size > LONGEST_SNAPSHOT
        ? html`<p class="hint">${t("noPreview")}</p>`
        : guard([markup], () => this.element(markup));
    return [preview, page === "link" ? this.renderLink(subject) : this.renderEmbed(subject)];
  }

  private begin(outdated: AbortSignal): Capture {
    const made: Capture = { address: "" };
    const fill = async (): Promise<void> => {
      made.subject = await capture(this.app, outdated);
      outdated.throwIfAborted();
      made.address = URL.createObjectURL(made.subject.snapshot);
      outdated.addEventListener("abort", () => URL.revokeObjectURL(made.address));
    };
    void fill()
      .catch((error: unknown) => Object.assign(made, { error }))
      .then(() => this.app.refresh());
    return made;
  }

  /** The preview is made from the very code that is copied. */
  private element(markup: string): Node {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: markup });
    content.firstElementChild?.setAttribute("theme", this.app.life.getAttribute("theme") ?? "auto");
    return document.importNode(content, true);
  }

  /** The attributes that make an element show and run the pattern as this page does. */
  private likeness(framing: Framing): Attributes[number][] {
    const { loop, stage } = this.app;
    const area = areaOf(this.app, framing);
    const attributes: Attributes[number][] = hasMarks(this.app) ? [["marks", ""]] : [];
    if (area) attributes.push(["area", [area.x, area.y, area.width, area.height].join()]);
    if (loop) attributes.push(["loop", loop.length === "settled" ? "" : String(loop.length)]);
    const colors = sharedName(stage.state.options.colouring);
    if (colors) attributes.push(["colors", colors]);
    return [...attributes, ["speed", String(stage.state.options.speed)]];
  }

  private linkPreview(subject: Subject, address: string): [Attributes, Children] {
    const [source, children] = sourceOf(subject, address);
    const follows = this.app.stage.state.mode === "follow";
    const attributes = [...source, ["controls", "none"] as const, ...this.likeness(follows ? "whole" : "view")];
    if (follows) attributes.push(["follow", ""]);
    if (this.playing) attributes.push(["autoplay", ""]);
    return [attributes, children];
  }

  /** The element's attributes and children. A pattern that is too long to be inline is at `address`, if anywhere. */
  private embedding(subject: Subject, address: string | null): [Attributes, Children] {
    const { named } = subject;
    const [source, children] = named ? [[], CHILDLESS] : sourceOf(subject, address);
    const attributes: Attributes[number][] = [...source];
    if (named) attributes.push(["pattern", named.pattern]);
    if (named?.generation) attributes.push(["generation", String(named.generation)]);
    if (this.controls !== "minimal") attributes.push(["controls", this.controls]);
    attributes.push(...this.likeness(this.flags.follow ? "whole" : this.framing));
    for (const [name, on] of Object.entries(this.flags)) if (on) attributes.push([name, ""]);
    return [attributes, children];
  }

  private renderLink(subject: Subject): Content {
    if (!subject.link) return html`<p>${t("tooLarge")}</p>${this.fileButton(subject, "button primary")}`;
    const fragment = this.playing ? subject.link.playing : subject.link.paused;
    const link = `${location.href.replace(/[?#].*/, "").replace(/index\.html$/, "")}#${fragment}`;
    const isLong = link.length > LONGEST_FOR_CHAT;
    return html`${this.code(t("link"), link, t("linkHint"))}
      ${toggle(t("autoplay"), this.playing, (playing) => Object.assign(this, { playing }))}
      ${isLong ? html`<p class="share-warning" role="status">${t("longLink", { length: exactCount(link.length) })}</p>` : nothing}
      ${this.localWarning()}
      <div class="row share-buttons">
        ${isLong ? this.fileButton(subject, "button grow") : nothing}${this.copyButton(t("copyLink"), link)}
      </div>`;
  }

  private renderEmbed(subject: Subject): Content {
    const base = location.protocol === "file:" ? SOME_HOST : new URL("./", location.href).href;
    const isScript = this.kind === "script";
    const needsFile = isScript ? !subject.named && !subject.inline : subject.frame === null;
    // An iframe reads a relative address from this host, and not from the page that holds it.
    const address = this.fileAddress ?? `${isScript ? "" : base}${downloadName(this.app.name, "json")}`;
    // An iframe's cells are in its fragment.
    const [attributes, children] = this.embedding(
      isScript ? subject : { ...subject, inline: null },
      needsFile ? address : null,
    );
    const offersStill = isScript && subject.snapshot.size <= LONGEST_SNAPSHOT;
    const still = offersStill && this.hasStill ? this.still.value.markup : "";
    const snippet = isScript
      ? scriptSnippet(base, elementSnippet(attributes, children, still))
      : iframeSnippet(base, attributes, subject.frame ?? "", this.app.title);
    const kinds = (["script", "iframe"] as const).map((kind) => [kind, t(kind)] as const);
    const controls = CONTROLS.map((name) => [name, t(name)] as const);
    const flag = (name: keyof typeof this.flags): Content =>
      toggle(t(name), this.flags[name], (on) => Object.assign(this.flags, { [name]: on }));
    return html`<div class="row wrap share-pair">
        ${segmented(t("snippet"), kinds, this.kind, (kind) => Object.assign(this, { kind }))}
        ${segmented(t("controls"), controls, this.controls, (controls) => Object.assign(this, { controls }))}
      </div>
      ${this.flags.follow ? nothing : framingChoice(this.app, this.framing, (framing) => Object.assign(this, { framing }))}
      <div>
        ${flag("autoplay")}${flag("follow")}${flag("editable")}
        ${offersStill ? toggle(t("still"), this.hasStill, (hasStill) => Object.assign(this, { hasStill })) : nothing}
      </div>
      ${needsFile ? this.renderAddress(address) : nothing}
      ${still === undefined ? html`<progress aria-label=${t("preparing")}></progress>` : this.code(t("code"), snippet, t(`${this.kind}Hint`))}
      ${this.localWarning()}
      <div class="row share-buttons">
        ${needsFile ? this.fileButton(subject, "button grow") : nothing}
        ${still === undefined ? nothing : this.copyButton(t("copyCode"), snippet)}
      </div>`;
  }

  private renderAddress(address: string): Content {
    const type = (event: Event): void => {
      this.fileAddress = textOf(event).trim();
    };
    return html`<p class="share-warning">${t(this.kind === "script" ? "needsFile" : "needsAddress")}</p>
      ${field(t("fileAddress"), html`<input class="mono" spellcheck="false" .value=${address} @input=${type} />`)}`;
  }

  private code(label: string, text: string, hint: string): Content {
    if (text.length > LONGEST_SHOWN) {
      return html`<p class="hint">${t("tooLongToShow", { length: exactCount(text.length) })} ${hint}</p>`;
    }
    const box = html`<textarea class="mono" rows="4" readonly spellcheck="false" .value=${text} @focus=${selectAll}></textarea>`;
    return field(label, box, hint);
  }

  private localWarning(): Content {
    const isLocal = /^(|localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
    return isLocal ? html`<p class="hint">${t("local")}</p>` : nothing;
  }

  private copyButton(label: string, text: string): Content {
    const copy = (): unknown =>
      this.app.attempt(async () => {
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
