/** The pending paste: cells that float under the pointer, and can be stamped any number of times. */

import type { PasteMode, Transform } from "#wasm/boundless.js";
import type { ResultOf } from "../../sim/protocol.ts";
import type { Point, Rect } from "../../sim/types.ts";
import type { Drag, Pointer, Tool } from "../../view/tool.ts";
import type { App } from "../shell/app.ts";
import { isOfSecondPattern, sentence } from "../shell/problems.ts";
import { landing, samePoint, sizeText } from "./rects.ts";
import { t } from "./strings.ts";

/** What a paste needs of the editor that holds it. */
interface Holder {
  readonly app: App;
  changed(): void;
  inTurn<Result>(work: () => Promise<Result>): Promise<Result>;
  select(rect: null): void;
}

export class Paste {
  mode: PasteMode = "or";
  /** What was last put on the clipboard from here. The worker still has its cells and its frame, margin and all. */
  copied: { readonly text: string; readonly rule: string | null } | undefined;
  /** The text being pasted. */
  text: string | undefined;
  /** The frame, by the origin. It is a new object whenever the cells change. */
  shape: Rect | null = null;
  /** Hears of each move, at which the page is not drawn again. */
  onMove: (() => void) | undefined;
  /** Texts that are still being read. A click or a key that follows at once is already the paste's. */
  private starting = 0;
  private centre: Point = { x: 0n, y: 0n };

  readonly tool: Tool = {
    cursor: "copy",
    hover: (pointer: Pointer | null): void => (pointer ? this.moveTo(pointer.cell) : undefined),
    press: (press: Pointer): Drag => {
      this.moveTo(press.cell);
      return {
        move: ({ cell }: Pointer): void => this.moveTo(cell),
        release: (): void => {
          // A finger cannot hover, so its drag only places the cells.
          const placing = press.event.pointerType === "touch" && !samePoint(press.cell, this.centre);
          if (!placing) void this.editor.app.attempt(() => this.stamp());
        },
      };
    },
  };

  constructor(private readonly editor: Holder) {}

  get active(): boolean {
    return this.shape !== null || this.starting > 0;
  }

  /** The cell that the paste is centred on. */
  get at(): Point {
    return this.centre;
  }

  /** Where `shape` lies when it is centred on `centre`. */
  placed(shape: Rect, { x, y } = this.centre): Rect {
    const corner = { x: x - shape.width / 2n, y: y - shape.height / 2n };
    return { ...shape, ...landing(this.editor.app.stage.state.camera, shape, corner) };
  }

  /** Floats the pattern in `text`, in any format. Rejects with the reason if there is none. */
  start(text: string): Promise<void> {
    const { app } = this.editor;
    this.centre = app.stage.state.cursor ?? app.stage.state.camera.view;
    this.starting += 1;
    this.editor.changed();
    const read = this.editor.inTurn(async () => {
      const fromText = (): Promise<ResultOf<"startPaste">> => app.stage.request("startPaste", text);
      // A worker that was restarted no longer has the copy.
      const fromCopy = async (): Promise<ResultOf<"startPaste">> => ({
        ...(await app.stage.request("startPaste", undefined)),
        rule: this.copied?.rule ?? null,
      });
      const { rect, warnings, rule } = await (this.isOwn(text) ? fromCopy().catch(fromText) : fromText());
      const run = (): void => app.run("open-paste");
      if (/(?<!\S)\[\[\s/.test(text))
        app.toast(t("hasScript"), { offer: { title: t("openPaste"), run }, holds: () => this.active });
      for (const warning of warnings) {
        const offer = { title: t("openAll"), run };
        if (isOfSecondPattern(warning))
          app.toast(sentence(warning), { level: "warning", offer, holds: () => this.active });
        else app.tell(warning, "warning");
      }
      if (rule) this.offerRule((await app.stage.request("describeRule", rule)).parts.body, text);
      [this.text, this.shape] = [text, rect];
      app.announce(t("pasting", { size: sizeText(rect) }));
      this.editor.select(null);
    });
    return read.finally(() => {
      this.starting -= 1;
      this.editor.changed();
    });
  }

  /** Says so if the pattern is for another rule. Its grid is no part of that, since the cells are going elsewhere. */
  private offerRule(theirs: string, text: string): void {
    const { app } = this.editor;
    const ours = app.status?.ruleParts.body;
    if (!ours || ours === theirs) return;
    const use = async (): Promise<void> => {
      const parts = app.status?.ruleParts;
      if (parts) await app.stage.request("setRule", await app.stage.request("joinRule", { ...parts, body: theirs }));
    };
    app.toast(t("otherRule", { theirs, ours }), {
      level: "warning",
      offer: { title: t("useRule"), run: () => void app.attempt(use) },
      holds: () => app.status?.ruleParts.body === ours && (this.text ?? text) === text,
    });
  }

  /** Whether `text` is what was last copied from here. The system may have changed its line endings. */
  isOwn(text: string): boolean {
    return text.replaceAll("\r", "") === this.copied?.text;
  }

  moveTo(centre: Point): void {
    if (samePoint(centre, this.centre)) return;
    this.centre = centre;
    this.onMove?.();
    this.editor.app.stage.repaintLayers();
  }

  transform(transform: Transform): Promise<void> {
    return this.editor.inTurn(async () => {
      const shape = this.shape && (await this.editor.app.stage.request("transformPaste", transform));
      this.shape &&= shape;
      this.editor.changed();
    });
  }

  /** Takes the cells some phases on or back. A spaceship moves along its lane. */
  rephase(by: number): Promise<void> {
    return this.editor.inTurn(async () => {
      const old = this.shape;
      if (!old) return;
      const { shape, travelled } = await this.editor.app.stage.request("rephasePaste", by);
      const from = this.placed(old);
      const x = from.x + travelled.x - old.x + shape.width / 2n;
      [this.shape, this.centre] = [shape, { x, y: from.y + travelled.y - old.y + shape.height / 2n }];
      this.editor.changed();
    });
  }

  stamp(): Promise<void> {
    const { centre, mode } = this;
    return this.editor.inTurn(async () => {
      if (this.shape) await this.editor.app.stage.request("stamp", { at: this.placed(this.shape, centre), mode });
    });
  }

  /** Ends the paste, once the stamps that were asked for are down. */
  end(): void {
    if (!this.active) return;
    const { stage } = this.editor.app;
    const ended = this.editor.inTurn(() => {
      [this.text, this.shape] = [undefined, null];
      this.editor.changed();
      return stage.request("endPaste", null);
    });
    stage.attempt(ended);
  }
}
