import type { App } from "../shell/app.ts";

export function share(_app: App): void {}
