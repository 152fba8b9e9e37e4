/** All that is drawn: the cells' canvas, and the layers' canvas above it. */

import type { DatedFrame, Rect } from "../sim/types.ts";
import type { Camera } from "./camera.ts";
import type { Layer, Theme } from "./layer.ts";
import { type Backdrop, Painter } from "./painter.ts";
import type { Artist, Dress, Wishes } from "./rich/index.ts";
import { plain, plainInk, type Shader } from "./shading.ts";
import { contextOf, type Retouch, wipe } from "./sheet.ts";
import { AverageShader, StrobeDetector } from "./strobe.ts";
import { readTheme } from "./theme.ts";

/** After this long without a frame, a strobing pattern is shown as it is. */
const CALM_MS = 300;
/** From further away than this, lone specks are enlarged. */
const FAR_ZOOM = 0.6;

interface Sight extends Wishes {
  readonly camera: Camera;
  readonly gridLines: Backdrop["gridLines"];
  readonly strobeGuard: boolean;
  readonly border: Rect | null;
  /** Called between the cells and the layers. */
  readonly painting?: (frame: DatedFrame | null) => void;
}

function sameRect(a: Rect | null, b: Rect | null): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.width === b?.width && a?.height === b?.height;
}

export class Display {
  readonly canvas = document.createElement("canvas");
  readonly layers = new Set<Layer>();
  frame: DatedFrame | null = null;

  readonly #overlay = document.createElement("canvas");
  readonly #probe = document.createElement("i");
  readonly #detector = new StrobeDetector();
  #painter = new Painter(this.canvas);
  #artist: Artist | null = null;
  #dress: Dress | null = null;
  #theme: Theme | null = null;
  #backdrop: Backdrop | null = null;
  #shader: Shader = plain;
  #swell: typeof import("./swell.ts") | null | undefined;
  #strobing = false;
  #calmTimer: ReturnType<typeof setTimeout> | undefined;

  /** `invalidate` asks for `paint` to be called at the next animation frame. `recoloured` hears the states' colours. */
  constructor(
    parent: ParentNode,
    private readonly invalidate: () => void,
    private readonly recoloured: (colours: Dress["colours"]) => void,
  ) {
    this.canvas.className = "cells";
    this.#overlay.className = "overlay";
    this.#overlay.hidden = true;
    this.#overlay.setAttribute("aria-hidden", "true");
    this.#probe.className = "probe";
    this.#probe.addEventListener("transitionend", () => this.restyle());
    parent.append(this.canvas, this.#overlay, this.#probe);
  }

  /** The colours may have changed. A display that is on no page is given its theme. */
  restyle(theme: Theme | null = null): void {
    this.#theme = theme;
    this.invalidate();
  }

  get theme(): Theme {
    return this.#dress?.theme ?? this.pageTheme;
  }

  /** The theme that the style sheets give, whatever the palette. */
  get pageTheme(): Theme {
    this.#theme ??= readTheme(this.#probe);
    return this.#theme;
  }

  /** Fetches what paints colours, palettes, borders, icons, hexagons and triangles. Life needs none of it. */
  async enrich(): Promise<void> {
    const { Artist, swell } = await import("./rich/index.ts");
    this.#swell = swell;
    this.#artist = new Artist(this.canvas);
    this.#painter = this.#artist.painter;
    this.#backdrop = null;
  }

  /** Paints whatever differs from the last call. `frame` is a new frame, if there is one. */
  paint(sight: Sight, frame: DatedFrame | null): void {
    const { camera, gridLines, border } = sight;
    const old = this.#backdrop;
    const [worn, dress] = [this.#dress, this.#artist?.dress(sight, this.pageTheme, frame ?? this.frame) ?? null];
    this.#dress = dress;
    const { theme } = this;
    if (frame) this.#watchForStrobing(frame, sight.strobeGuard);
    const shader = this.#chooseShader(dress === worn);
    this.frame = frame ?? this.frame;
    if (this.frame && (frame || shader !== this.#shader || theme !== old?.theme)) {
      this.#painter.take(this.frame, shader, theme, camera.zoom < FAR_ZOOM ? this.#swelling(camera.zoom) : undefined);
    }
    this.#shader = shader;
    const same = old?.camera === camera && old.theme === theme && old.gridLines === gridLines;
    this.#backdrop = same && sameRect(old.border, border) ? old : { camera, theme, gridLines, border };
    this.#painter.paint(this.#backdrop);
    sight.painting?.(this.frame);
    this.#paintLayers(camera, theme);
    if (dress !== worn) this.recoloured(dress?.colours ?? null);
  }

  /** If its code cannot be fetched, specks merely stay small. */
  #swelling(zoom: number): Retouch | undefined {
    if (this.#swell === undefined) {
      this.#swell = null;
      const take = (swell: typeof import("./swell.ts")): void => {
        [this.#swell, this.#backdrop] = [swell, null];
        this.invalidate();
      };
      import("./swell.ts").then(take, () => {});
    }
    return this.#swell?.swellingAt(zoom);
  }

  #watchForStrobing(frame: DatedFrame, guard: boolean): void {
    const timePassed = frame.generation !== this.frame?.generation;
    const ink = this.#dress?.ink ?? plainInk;
    if (timePassed) this.#strobing = guard && this.#detector.watch(frame, ink, performance.now());
    clearTimeout(this.#calmTimer);
    if (!this.#strobing) return;
    this.#calmTimer = setTimeout(() => {
      this.#strobing = false;
      this.invalidate();
    }, CALM_MS);
  }

  #chooseShader(mayKeep: boolean): Shader {
    const dress = this.#dress;
    if (!this.#strobing) return dress?.shader ?? plain;
    return mayKeep && this.#shader instanceof AverageShader ? this.#shader : new AverageShader(dress?.ink ?? plainInk);
  }

  #paintLayers(camera: Camera, theme: Theme): void {
    const overlay = this.#overlay;
    overlay.hidden = this.layers.size === 0;
    if (overlay.hidden) return;
    const { width, height, ratio } = camera.screen;
    if (overlay.width !== width || overlay.height !== height) Object.assign(overlay, { width, height });
    const context = contextOf(overlay);
    wipe(context);
    const preview = this.#artist?.previewFor(camera, theme) ?? null;
    for (const layer of this.layers) {
      context.save();
      context.scale(ratio, ratio);
      try {
        layer(context, { camera, theme, frame: this.frame, preview });
      } finally {
        context.restore();
      }
    }
  }
}
