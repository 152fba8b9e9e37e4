import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  ready: ["A new version of Boundless is ready.", "Boundless 有新版本可用。"],
  update: ["Update", "更新"],
  install: ["Install as an app", "安装为应用"],
});
