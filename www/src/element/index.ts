/** The embed script: importing it defines `<boundless-life>`. */

import { defineElement } from "./element.ts";

export type { Area, Cell, ExportFormat, PasteOptions, Rect, Stats, Transform, View } from "../published.ts";
export type { BoundlessLife } from "./element.ts";

defineElement(import.meta.url);
