import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  story: ["Story", "故事"],
  add: ["Add scene", "添加场景"],
});
