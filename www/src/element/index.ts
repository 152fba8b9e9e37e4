/** The embed script: importing it defines `<boundless-life>`. */

import { defineElement } from "./element.ts";
import "./jsx.ts";

export type { Area, Cell, ExportFormat, Identity, PasteOptions, Rect, Stats, View } from "../published.ts";
export type { BoundlessLife } from "./element.ts";

// A bundler would write its own folder in place of the address.
defineElement(__BUNDLED__ ? "" : import.meta.url);
