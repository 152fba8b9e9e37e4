/** The Story panel: the list of a work's scenes, of which one at a time is open to be edited. Each change is an undo step. */

import "./story.css";
import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { live } from "lit/directives/live.js";
import { ArrowDown, ArrowUp, CirclePause, CirclePlay, Focus, type IconNode, Plus, Trash2 } from "lucide";
import { type Guide, guideOf } from "../../story/scenes/guide.ts";
import { readStory, type Scene } from "../../story/scenes/scene.ts";
import { asNotes, storedTags, type Tag } from "../../story/tags.ts";
import { editorOf } from "../editor/editor.ts";
import { parseSpeed } from "../playback/speed.ts";
import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { type Content, field, icon, iconButton, textOf } from "../shell/widgets.ts";
import { newScene, present, scenesIn, withScene, withScenes } from "./edits.ts";
import { t } from "./panel-strings.ts";

/** Where the panel is a sheet, it covers the captions and most of the cells. */
const SHEET = "(max-width: 720px)";

export class StoryPanel {
  private readonly guide: Guide;
  private open: { readonly work: string | undefined; readonly index: number } | null = null;
  private read = { story: "", tags: [] as Tag[], scenes: [] as readonly Scene[] };
  /** Each change starts from what the one before has stored. */
  private changes: Promise<unknown> = Promise.resolve();

  constructor(private readonly app: App) {
    this.guide = guideOf(app.stage);
  }

  async add(): Promise<void> {
    const { state } = this.app.stage;
    const count = await this.change((tags) => [...tags, newScene(tags, state)]);
    this.select(count - 1);
    this.app.announce(t("added", { place: count }));
    // On a phone, the keyboard would come up over everything.
    this.focus(matchMedia("(pointer: fine)").matches ? "textarea" : ".scene-head");
  }

  render(): Content {
    const { app, guide } = this;
    const story = app.status?.notes.story ?? "";
    if (story !== this.read.story) {
      const tags = storedTags({ story });
      this.read = { story, tags: scenesIn(tags), scenes: readStory(tags).scenes };
    }
    const { scenes } = this.read;
    const list = html`<ol class="scenes" aria-label=${t("scenes")}>${scenes.map((scene, index) => this.renderScene(scene, index))}</ol>`;
    return html`<div class="row scene-actions">
        <button type="button" class="button primary grow" @click=${() => app.run("add-scene")}>${icon(Plus)}${t("add")}</button>
        <button type="button" class="button grow" aria-disabled=${scenes.length === 0} @click=${() => this.preview()}>
          ${icon(guide.playing ? CirclePause : CirclePlay)}${t(guide.playing ? "stop" : "preview")}
        </button>
      </div>
      ${scenes.length > 0 ? keyed(app.status?.work, list) : html`<p class="hint">${t("howTo")}</p>`}`;
  }

  private renderScene({ caption, generation }: Scene, index: number): Content {
    const tag = this.read.tags[index];
    const isOpen = this.open?.index === index && this.open.work === this.app.status?.work;
    const at = generation === "start" ? (this.app.status?.timeline.start ?? 0n) : generation;
    const when = at === null ? t("anyTime") : t("generation", { generation: shortCount(at) });
    const press = (): void => {
      this.open = isOpen ? null : { work: this.app.status?.work, index };
      if (!isOpen) this.guide.go(index);
    };
    return html`<li>
      <button type="button" class="menu-row scene-head" aria-expanded=${isOpen} aria-current=${this.guide.index === index} @click=${press}>
        <span class="scene-number figures">${index + 1}</span>
        <span class="grow">
          <span class="ellipsis">${caption || t("untitled")}</span>
          <span class="hint ellipsis figures">${when}${tag?.name ? ` · ${tag.name}` : ""}</span>
        </span>
      </button>
      ${isOpen && tag ? this.renderForm(tag, index) : nothing}
    </li>`;
  }

  private renderForm(tag: Tag, index: number): Content {
    const { drafts } = this.app.work;
    const draft = `caption ${index}`;
    const input = (name: "name" | "speed" | "hold", placeholder: string): Content => {
      const take = (event: Event): void => this.type(index, name, event.target as HTMLInputElement);
      return field(
        t(name),
        html`<input autocomplete="off" inputmode=${name === "name" ? "text" : "decimal"} placeholder=${placeholder} .value=${tag[name] ?? ""} @change=${take} />`,
      );
    };
    const move = (name: "earlier" | "later", shape: IconNode, to: number): Content =>
      html`<button type="button" class="icon-button ${name}" aria-label=${t(name)} title=${t(name)} aria-disabled=${!this.read.tags[to]} @click=${() => this.attempt(this.move(index, to, name))}>${icon(shape)}</button>`;
    return html`<div class="stack scene-form">
      ${field(
        t("caption"),
        html`<textarea rows="3" .value=${live(drafts.get(draft) ?? tag.text ?? "")} @input=${(event: Event) => drafts.set(draft, textOf(event))} @change=${() => this.commit()}></textarea>`,
      )}
      <div class="row scene-fields">${input("name", String(index + 1))}${input("speed", t("auto"))}${input("hold", t("auto"))}</div>
      <div class="row">
        <button type="button" class="button grow" @click=${() => this.attempt(this.update(index))}>${icon(Focus)}${t("update")}</button>
        <div class="scene-moves">
          ${move("earlier", ArrowUp, index - 1)}${move("later", ArrowDown, index + 1)}
          ${iconButton(Trash2, t("remove"), () => this.attempt(this.remove(index)))}
        </div>
      </div>
    </div>`;
  }

  private preview(): void {
    if (this.read.scenes.length === 0) return;
    if (!this.guide.playing) {
      this.guide.mark(-1);
      // Readers see none of the figure tool's handles and bars.
      if (editorOf(this.app).toolName === "label") this.app.run("tool-pan");
      if (matchMedia(SHEET).matches) this.app.closePanel();
    }
    this.guide.toggle();
  }

  private type(index: number, name: "name" | "speed" | "hold", input: HTMLInputElement): void {
    const typed = input.value.trim();
    const number = typed.normalize("NFKC");
    const value = {
      name: this.read.tags.some((tag, place) => place !== index && tag.name === typed) ? undefined : typed,
      speed: parseSpeed(number),
      hold: Number.isFinite(Number(number)) && Number(number) >= 0 ? Number(number) : undefined,
    }[name];
    if (typed === "" || (value !== undefined && value !== null)) {
      this.attempt(this.change((tags) => withScene(tags, index, { [name]: typed && String(value) })));
      return;
    }
    const why = { name: "nameTaken", speed: "badSpeed", hold: "badHold" } as const;
    this.app.toast(t(why[name]), { level: "warning" });
    input.value = this.read.tags[index]?.[name] ?? "";
  }

  private async update(index: number): Promise<void> {
    const { state } = this.app.stage;
    await this.change((tags) => withScene(tags, index, { ...present(state), view: "" }));
    this.select(index);
    this.app.offerUndo(t("updated", { place: index + 1 }));
  }

  private async move(from: number, to: number, button: string): Promise<void> {
    if (!this.read.tags[to]) return;
    // At once, so that a second press moves the same scene on.
    this.select(to);
    const count = await this.change((tags) =>
      withScenes(tags, (scenes) => scenes.splice(to, 0, ...scenes.splice(from, 1))),
    );
    this.app.announce(t("moved", { place: to + 1, count }));
    this.focus(`.${button}`);
  }

  private async remove(index: number): Promise<void> {
    this.open = null;
    const count = await this.change((tags) => withScenes(tags, (scenes) => scenes.splice(index, 1)));
    this.guide.mark(Math.min(index, count) - 1);
    this.app.offerUndo(t("removed", { place: index + 1 }));
    document.querySelector<HTMLElement>("[data-panel=story] .sheet-body")?.focus();
  }

  private select(index: number): void {
    this.open = { work: this.app.status?.work, index };
    this.guide.mark(index);
  }

  /** Focuses something in the open scene, once that has been drawn. */
  private focus(selector: string): void {
    this.app.refresh();
    setTimeout(() => {
      const scene = document.querySelector(".scene-form")?.parentElement;
      scene?.querySelector<HTMLElement>(selector)?.focus();
      scene?.scrollIntoView({ block: "nearest" });
    });
  }

  private commit(): void {
    this.attempt(this.inOrder(() => this.app.work.drafts.commit()));
  }

  /** Resolves to the number of scenes afterwards. */
  private change(edit: (tags: Tag[]) => Tag[]): Promise<number> {
    const { app } = this;
    const work = app.status?.work;
    return this.inOrder(async () => {
      // A caption is kept by its scene's place, so it must be stored before any scene moves.
      await app.work.drafts.commit();
      if (!work || !app.status) return 0;
      const tags = edit(storedTags(app.status.notes));
      await app.stage.request("amendNotes", { work, notes: asNotes(tags) });
      return scenesIn(tags).length;
    });
  }

  private inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
    const done = this.changes.then(work);
    this.changes = done.catch(() => {});
    return done;
  }

  private attempt(work: Promise<unknown>): void {
    void this.app.attempt(() => work);
  }
}
