import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  previous: ["Draw the previous state", "绘制上一个状态"],
  next: ["Draw the next state", "绘制下一个状态"],
  pick: ["Pick a cell's state", "拾取细胞的状态"],
});
