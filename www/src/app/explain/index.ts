import type { App } from "../shell/app.ts";

export function explain(_app: App): void {}
