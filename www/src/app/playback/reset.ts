/** Reset goes back to what the person last made, and only from there to the pattern that they started with. */

import type { App } from "../shell/app.ts";
import { shortCount } from "../shell/numbers.ts";
import { t } from "./strings.ts";

export async function reset(app: App): Promise<void> {
  const { life, stage, loop } = app;
  if (loop) return void (await life.goTo(loop.start));
  // The worker decides, since the page's idea of the generation lags behind a run.
  const reached = await stage.request("rewind", null);
  const { status } = app;
  if (reached === "start, without edits") app.offerUndo(t("atStart"));
  if (reached !== "edit" || !status) return;
  app.toast(t("atEdit", { generation: shortCount(status.generation) }), {
    offer: { title: t("toStart"), run: () => app.run("reset") },
    holds: () => app.status?.branch === status.branch && app.status.generation === status.generation,
  });
}
