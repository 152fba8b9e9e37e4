/** The first visit: a card that says what this is, and four short lessons that are done in the universe itself. */

import "./welcome.css";
import { html, noChange, nothing } from "lit";
import { GraduationCap, X } from "lucide";
import type { Layer } from "../../view/layer.ts";
import type { App } from "../shell/app.ts";
import { type Content, iconButton } from "../shell/widgets.ts";
import { LESSONS, type Lesson, type Prompt, promptFor, THIRD_CELL } from "./lessons.ts";
import { finish, lessonOf, noteLesson, welcomed } from "./progress.ts";
import { t } from "./strings.ts";

const LESSON_SPEED = 4;
/** What the first three lessons show, and how large its cells may be: each should be easy to hit. */
const BOARD = { x: -4n, y: -2n, width: 9n, height: 5n };
const BOARD_ZOOM = 40;

class Tour {
  /** The work that the tour last saw. */
  private work: string | undefined;
  /** The glider's work, for as long as the camera follows it on the tour's account. */
  private followed: string | undefined;
  /** Between a lesson's cells and the note that they are a lesson. */
  private opening = false;

  constructor(private readonly app: App) {
    app.stage.addLayer(this.paintMarks);
    app.stage.on("change", ({ status }) => {
      // A worker that has just started holds a blank work, which nobody chose.
      if (status?.canUndo || status?.canRedo) this.track(status.work);
    });
  }

  private get lesson(): Lesson | undefined {
    const name = lessonOf(this.app.status?.work);
    return LESSONS.find((lesson) => lesson.name === name);
  }

  async begin(lesson: Lesson = LESSONS[0]): Promise<void> {
    const { app } = this;
    if (this.opening) return;
    this.opening = true;
    try {
      app.closePanel();
      await app.life.pause();
      app.work.settle();
      // Unlike a person's file, this need not wait for the end of a prelude.
      await app.life.load(`#CXRLE Pos=${lesson.corner}\n#N ${t(`${lesson.name}Title`)}\n${lesson.cells}`);
      if (!app.status) return;
      noteLesson(app.status.work, lesson.name, app.stage.state.options.speed);
    } finally {
      this.opening = false;
    }
    app.stage.set({ speed: LESSON_SPEED });
    this.setScene();
    app.run("tool-draw");
  }

  render(): Content {
    const { app, lesson } = this;
    const { status } = app;
    // The card stays as it is while the next lesson opens, so that its button keeps the focus.
    if (this.opening) return noChange;
    if (lesson && status) {
      const progress = t("progress", { step: LESSONS.indexOf(lesson) + 1, steps: LESSONS.length });
      const heading = html`${t(`${lesson.name}Title`)} <span class="hint">${progress}</span>`;
      const { text, button } = promptFor(lesson, status);
      return this.renderCard(heading, t(text), t(button), () => this.press(lesson, button));
    }
    if (welcomed.value || app.panel || status?.work !== app.work.demo) return nothing;
    return this.renderCard(t("welcomeTitle"), t("welcome"), t("showMe"), () => this.begin());
  }

  private track(work: string): void {
    const before = this.work;
    if (work === before) return;
    this.work = work;
    if (before && before === this.followed) {
      this.followed = undefined;
      this.app.stage.director.leave("follow");
    }
    if (this.opening) return;
    // Whoever goes on to another pattern needs no welcome, and has left the tour.
    const wasHere = before === this.app.work.demo || lessonOf(before);
    if (wasHere && !this.lesson) this.end();
    // A reload or an undo has brought a lesson back. Whatever did so points the camera before this answer comes.
    if (this.lesson) this.app.stage.attempt(this.app.life.stats().then(() => this.setScene()));
  }

  private setScene(): void {
    const { app, lesson } = this;
    if (!lesson) return;
    const { director } = app.stage;
    if (lesson.name === "glider") {
      director.follow(true);
      director.fit();
      this.followed = app.status?.work;
    } else {
      director.fit(BOARD, BOARD_ZOOM);
    }
  }

  private end(): void {
    const { stage } = this.app;
    const speed = finish();
    // A speed that somebody chose meanwhile is theirs.
    if (speed && stage.state.options.speed === LESSON_SPEED) stage.set({ speed });
    stage.repaintLayers();
  }

  private async press(lesson: Lesson, button: Prompt["button"]): Promise<void> {
    const { app } = this;
    switch (button) {
      case "next":
        return this.begin(LESSONS[LESSONS.indexOf(lesson) + 1]);
      case "again":
        return this.begin(lesson);
      case "addIt":
        await Promise.all([
          app.stage.request("stroke", { points: [THIRD_CELL], ink: true }),
          app.stage.request("endStroke", null),
        ]);
        return;
      case "browse":
        this.end();
        return app.openPanel("library");
      default:
        app.run(button);
    }
  }

  private readonly paintMarks: Layer = (context, { camera, theme }) => {
    const { lesson, app } = this;
    if (!lesson || !app.status) return;
    context.strokeStyle = theme.accent;
    context.lineWidth = 2.5;
    context.setLineDash([6, 4]);
    for (const mark of promptFor(lesson, app.status).marks ?? []) {
      const { x, y, width, height } = camera.rectToScreen({ ...mark, width: 1n, height: 1n });
      context.strokeRect(x - 3, y - 3, width + 6, height + 6);
    }
  };

  private renderCard(heading: Content, text: string, button: string, run: () => unknown): Content {
    return html`<section class="card welcome ${this.lesson ? "" : "greeting"}" aria-label=${t("tour")}>
      <div aria-live="polite"><h2>${heading}</h2><p>${text}</p></div>
      <button type="button" class="button primary" @click=${() => this.app.attempt(run)}>${button}</button>
      ${iconButton(X, t("dismiss"), () => this.end())}
    </section>`;
  }
}

export function welcome(app: App): void {
  const tour = new Tour(app);
  app.addTo("dock", () => tour.render());
  app.addActions({ id: "tour", group: "app", title: () => t("tour"), icon: GraduationCap, run: () => tour.begin() });
}
