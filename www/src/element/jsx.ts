/**
 * The tags' types for React. Without React they describe nothing, and cost nothing.
 *
 * Like `published.ts` they are a promise, so they are written out.
 */

import type { BoundlessLife } from "./element.ts";

type Flag = boolean | "" | "true" | "false";
type Amount = string | number | bigint;
type Optional<Name extends string, Value> = { [Key in Name]?: Value | undefined };

export type LifeAttributes = Optional<
  "pattern" | "src" | "rule" | "rules" | "alt" | "app" | "area" | "colors",
  string
> &
  Optional<"marks" | "story" | "follow" | "autoplay" | "editable" | "grid", Flag> &
  Optional<"generation" | "zoom" | "speed" | "max-memory", Amount> &
  Optional<"loop", Amount | true> &
  Optional<"controls", "none" | "minimal" | "full"> &
  Optional<"theme", "auto" | "light" | "dark" | "contrast"> &
  Optional<"engine", "auto" | "tile" | "hashlife" | "gpu">;

/** React 19 listens to a custom element's event under its name as it is spelt. */
type Listeners = Optional<"onframe" | "onsettled", (event: CustomEvent<{ readonly generation: bigint }>) => void> &
  Optional<"onedit", (event: Event) => void> &
  Optional<"onerror", (event: ErrorEvent) => void>;

type Place = Optional<"x" | "y", Amount>;
type Extent = Place & Optional<"width" | "height", Amount>;
type Span = Optional<"from" | "until", Amount> & Optional<"color", string>;
type Figure = Span & Optional<"min-zoom" | "max-zoom", Amount> & Optional<"track", string>;
type Shape = Figure & Optional<"thickness", Amount>;
type Segment = Shape & Place & Optional<"to-x" | "to-y", Amount>;

declare module "react" {
  // These merge with React's own, and let this file compile where there is no React.
  interface HTMLAttributes<T> {}
  interface ClassAttributes<T> {}
  type LifeTag<Own, T = HTMLElement> = HTMLAttributes<T> & ClassAttributes<T> & Own;

  namespace JSX {
    interface IntrinsicElements {
      "boundless-life": LifeTag<LifeAttributes & Listeners, BoundlessLife>;
      "life-label": LifeTag<Figure & Place & Optional<"size", Amount>>;
      "life-arrow": LifeTag<Segment>;
      "life-line": LifeTag<Segment>;
      "life-box": LifeTag<Shape & Extent & Optional<"fill", Flag>>;
      "life-polygon": LifeTag<Shape & Optional<"points", string> & Optional<"open" | "fill", Flag>>;
      "life-dye": LifeTag<Span & Extent>;
      "life-envelope": LifeTag<Span & Extent>;
      "life-scene": LifeTag<
        Optional<"name" | "area" | "view" | "ease", string> &
          Optional<"generation" | "speed" | "glide" | "hold", Amount> &
          Optional<"play" | "aside", Flag>
      >;
      "life-story": LifeTag<Optional<"autoplay" | "loop" | "scroll", Flag>>;
      "life-palette": LifeTag<
        Optional<"name" | "background" | "grid" | "alive" | "trail", string> &
          Optional<"ageing" | "fading", Amount> &
          Optional<"lingers", Flag>
      >;
    }
  }
}
