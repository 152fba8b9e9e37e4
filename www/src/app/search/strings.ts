import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  search: ["Soup search", "随机汤搜索"],
});
