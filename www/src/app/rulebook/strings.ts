import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  files: ["Rule files", "规则文件"],
});
