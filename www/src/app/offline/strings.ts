import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  ready: ["A new version of Boundless is ready.", "Boundless 有新版本可用。"],
  update: ["Update", "更新"],
  unsaved: [
    "Your work could not be saved, so the update will wait until you next open Boundless.",
    "作品未能保存，更新将在你下次打开 Boundless 时进行。",
  ],
  install: ["Install as an app", "安装为应用"],
});
