/** The embed script: importing it defines `<boundless-life>`. */

import { defineElement } from "./element.ts";

export type { ExportFormat, Rect, Stats, View } from "../published.ts";
export type { BoundlessLife } from "./element.ts";

defineElement(import.meta.url);
