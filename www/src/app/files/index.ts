/** Patterns in and out: opening by button, drop or paste; the name and notes; and export. */

import "./files.css";
import type { App } from "../shell/app.ts";
import { details } from "./details.ts";
import { exporting } from "./export.ts";
import { forum } from "./forum.ts";
import { opening } from "./open.ts";

export function files(app: App): void {
  opening(app);
  exporting(app);
  forum(app);
  details(app);
}
