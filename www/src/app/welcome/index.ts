/** The first visit: a card that says what this is, and four short lessons that are done in the universe itself. */

import "./welcome.css";
import { html, nothing } from "lit";
import { GraduationCap, X } from "lucide";
import type { Point, Status } from "../../sim/types.ts";
import type { Layer } from "../../view/layer.ts";
import type { App } from "../shell/app.ts";
import { preference } from "../shell/preferences.ts";
import { type Content, iconButton } from "../shell/widgets.ts";
import { t } from "./strings.ts";

/** The cells of each lesson, round the origin. */
const LESSONS = [
  { name: "lonely", corner: "-3,-1", cells: "o$4b2o$bo2b2o!" },
  { name: "birth", corner: "-1,0", cells: "2o!" },
  { name: "crowd", corner: "-1,-1", cells: "bo$3o$bo!" },
  { name: "glider", corner: "-4,-4", cells: "bo$2bo$3o!" },
] as const;

type Lesson = (typeof LESSONS)[number];

/** What to say, which squares to mark, and what the card's button does. */
interface Prompt {
  readonly text: string;
  readonly marks?: readonly Point[];
  readonly button: string;
  readonly run: () => unknown;
}

const at = (x: number, y: number): Point => ({ x: BigInt(x), y: BigInt(y) });
const square = (reach: bigint) => ({ x: -reach, y: -reach, width: 2n * reach + 1n, height: 2n * reach + 1n });

class Tour {
  private readonly seen = preference<boolean>("welcomed", false);
  private lesson: Lesson | null = null;
  private removeMarks: (() => void) | null = null;

  constructor(private readonly app: App) {
    let sawDemo = false;
    app.stage.on("change", ({ status }) => {
      // Whoever has opened or drawn something needs no welcome, and has left the tour.
      if (this.lesson && this.removeMarks && !this.isLesson(status)) this.end();
      if (sawDemo && app.demoRevision === null && !this.seen.value) this.seen.value = true;
      sawDemo = app.demoRevision !== null;
    });
  }

  async begin(lesson: Lesson = LESSONS[0]): Promise<void> {
    const { app } = this;
    this.removeMarks?.();
    this.removeMarks = null;
    app.closePanel();
    await app.life.pause();
    if (!(await app.open(`#CXRLE Pos=${lesson.corner}\n#N ${t(`${lesson.name}Title`)}\n${lesson.cells}`))) return;
    this.lesson = lesson;
    this.removeMarks = app.stage.addLayer(this.paintMarks);
    app.stage.set({ speed: 4 });
    // The lesson is framed once its card has taken its place.
    app.refresh();
    await new Promise((resolve) => setTimeout(() => requestAnimationFrame(() => setTimeout(resolve))));
    app.stage.fit(square(lesson.name === "glider" ? 9n : 4n));
    // Fit leaves small patterns small, and here each cell should be easy to hit.
    const { camera } = app.stage.state;
    if (lesson.name !== "glider") app.stage.look(camera.zoomed(1.6, camera.toScreen(at(0, 0))));
    app.run("tool-draw");
  }

  render(): Content {
    const { app, lesson } = this;
    if (lesson && app.status) {
      const progress = t("progress", { step: LESSONS.indexOf(lesson) + 1, steps: LESSONS.length });
      return this.renderCard(
        html`${t(`${lesson.name}Title`)} <span class="hint">${progress}</span>`,
        this.prompt(lesson, app.status),
      );
    }
    // The card is there before the demo is, so that the demo is framed above it.
    const onDemo = app.status?.revision ? app.demoRevision !== null : !location.hash;
    if (this.seen.value || app.panel || !onDemo) return nothing;
    return this.renderCard(t("welcomeTitle"), { text: t("welcome"), button: t("showMe"), run: () => this.begin() });
  }

  private isLesson(status: Status | null): boolean {
    return LESSONS.some(({ name }) => t.table[`${name}Title`].some((title) => title === status?.notes.name));
  }

  private end(): void {
    this.removeMarks?.();
    this.removeMarks = null;
    this.lesson = null;
    this.seen.value = true;
  }

  private prompt(lesson: Lesson, { generation, population }: Status): Prompt {
    const { app } = this;
    const { name } = lesson;
    const next = LESSONS[LESSONS.indexOf(lesson) + 1];
    const step = { button: t("step"), run: () => app.run("step") };
    if (generation > 0n) {
      const browse = (): void => {
        this.end();
        app.openPanel("library");
      };
      return {
        text: t(`${name}Done`),
        button: t(next ? "next" : "browse"),
        run: next ? () => this.begin(next) : browse,
      };
    }
    if (name === "glider") return { text: t(name), button: t("play"), run: () => app.run("play") };
    if (name === "lonely") return { text: t(name), marks: [at(-3, -1), at(-2, 1)], ...step };
    if (name === "crowd") return { text: t(name), marks: [at(0, 0)], ...step };
    if (population >= 3n) return { text: t("birthReady"), marks: [at(0, -1), at(0, 1)], ...step };
    const add = (): unknown =>
      Promise.all([
        app.stage.request("stroke", { points: [at(-1, 0), at(1, 0)], ink: true }),
        app.stage.request("endStroke", null),
      ]);
    return { text: t(name), marks: [at(1, 0)], button: t("addIt"), run: add };
  }

  private readonly paintMarks: Layer = (context, { camera, theme }) => {
    if (!this.lesson || !this.app.status) return;
    context.strokeStyle = theme.accent;
    context.lineWidth = 2.5;
    context.setLineDash([6, 4]);
    for (const mark of this.prompt(this.lesson, this.app.status).marks ?? []) {
      const { x, y, width, height } = camera.rectToScreen({ ...mark, width: 1n, height: 1n });
      context.strokeRect(x - 3, y - 3, width + 6, height + 6);
    }
  };

  private renderCard(heading: Content, { text, button, run }: Prompt): Content {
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
