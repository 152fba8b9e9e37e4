/** "Copy for the forum". What it copies is written by `www/src/app/forum/`, which is fetched on demand. */

import { MessageSquareCode } from "lucide";
import type { App } from "../shell/app.ts";
import { Later } from "../shell/later.ts";
import { copyText } from "../shell/transfer.ts";
import { t } from "./strings.ts";

export function forum(app: App): void {
  const writer = new Later(app, () => import("../forum/index.ts"));
  const run = (): Promise<void> => {
    const post = writer.get().then(({ postOf }) => postOf(app));
    const done = post.then(({ done }) => done).catch(() => undefined);
    return copyText(
      app,
      post.then(({ text }) => text),
      done,
    );
  };
  app.addActions({
    id: "copy-forum",
    group: "file",
    title: () => t("forum"),
    icon: MessageSquareCode,
    place: "menu",
    run,
  });
}
