/** Offers the graphics card for a slow run, if there is a real one and it can hold the world. Load this with `import()`. */

import { findAdapter } from "../../../sim/adapter.ts";
import type { App } from "../../shell/app.ts";
import { t } from "./strings.ts";

/** Resolves to whether that is the end of the matter, which it is not if only this world is unsuited. */
export async function offer(app: App, accept: () => void): Promise<boolean> {
  const adapter = await findAdapter();
  if (!adapter || adapter.info.isFallbackAdapter) return true;
  const work = app.status?.work;
  if (!(await app.stage.request("suitsCard", null))) return false;
  const holds = (): boolean => app.status?.work === work && app.stage.state.options.engine === "auto";
  app.toast(t("offer"), { offer: { title: t("accept"), run: accept }, holds });
  return true;
}
