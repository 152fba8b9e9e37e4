/**
 * The tags' types for React. Without React they describe nothing, and cost nothing.
 *
 * Like `published.ts` they are a promise, so they are written out.
 */

import type { EngineChoice } from "../published.ts";
import type { BoundlessLife } from "./element.ts";

type Flag = boolean | "" | "true" | "false";
type Amount = string | number | bigint;
type Optional<Name extends string, Value> = { [Key in Name]?: Value | undefined };

type LifeAttributes = Optional<"pattern" | "src" | "rule" | "rules" | "alt" | "app" | "area" | "colors", string> &
  Optional<"marks" | "story" | "follow" | "autoplay" | "editable" | "grid", Flag> &
  Optional<"generation" | "zoom" | "speed" | "max-memory", Amount> &
  Optional<"loop", Amount | true> &
  Optional<"controls", "none" | "minimal" | "full"> &
  Optional<"theme", "auto" | "light" | "dark" | "contrast"> &
  Optional<"engine", EngineChoice>;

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

interface ChildAttributes {
  "life-label": Figure & Place & Optional<"size", Amount>;
  "life-arrow": Segment;
  "life-line": Segment;
  "life-box": Shape & Extent & Optional<"fill", Flag>;
  "life-polygon": Shape & Optional<"points", string> & Optional<"open" | "fill", Flag>;
  "life-dye": Span & Extent;
  "life-envelope": Span & Extent;
  "life-scene": Optional<"name" | "area" | "view" | "ease", string> &
    Optional<"generation" | "speed" | "glide" | "hold", Amount> &
    Optional<"play" | "aside", Flag>;
  "life-story": Optional<"autoplay" | "loop" | "scroll", Flag>;
  "life-palette": Optional<"name" | "background" | "grid" | "alive" | "trail", string> &
    Optional<"ageing" | "fading", Amount> &
    Optional<"lingers", Flag>;
}

type ChildTags<Common> = { [Tag in keyof ChildAttributes]: Common & ChildAttributes[Tag] };

// Any name that is declared in here becomes one of React's exports, so ours stay outside.
declare module "react" {
  // These merge with React's own, and let this file compile where there is no React.
  interface HTMLAttributes<T> {}
  interface ClassAttributes<T> {}

  namespace JSX {
    interface IntrinsicElements extends ChildTags<HTMLAttributes<HTMLElement> & ClassAttributes<HTMLElement>> {
      "boundless-life": HTMLAttributes<BoundlessLife> & ClassAttributes<BoundlessLife> & LifeAttributes & Listeners;
    }
  }
}
