/** The dialog for going to a generation. */

import { failure } from "../../problems/problem.ts";
import type { App } from "../shell/app.ts";
import { ask, textField } from "../shell/ask.ts";
import { parseCount, shortCount } from "../shell/numbers.ts";
import { t } from "./strings.ts";

/** A generation, or after `+` or `-` a distance from `now`. */
function parseTarget(text: string, now: bigint): bigint | undefined {
  const [, sign, rest = ""] = /^([-−+]?)(.*)$/.exec(text.normalize("NFKC")) ?? [];
  const count = parseCount(rest);
  if (count === undefined || !sign) return count;
  return sign === "+" ? now + count : now - count;
}

export function askGeneration(app: App): Promise<void> {
  const initial = String(app.status?.generation ?? 0);
  return ask(app, {
    title: () => t("goTo"),
    fields: () => textField("generation", t("generation"), initial, t("goToHint")),
    buttons: () => ({ go: t("go") }),
    async submit(values): Promise<void> {
      await app.life.pause();
      const { generation = 0n, timeline: { start } = { start: 0n } } = app.status ?? {};
      const target = parseTarget(values("generation"), generation);
      if (target === undefined) throw failure("typed-generation");
      if (target < start) throw failure("before-start", { start: shortCount(start) });
      void app.attempt(() => app.life.goTo(target));
    },
  });
}
