import type { App } from "../shell/app.ts";

export function editor(_app: App): void {}
