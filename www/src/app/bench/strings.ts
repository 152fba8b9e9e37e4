import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  workbench: ["Workbench", "工作台"],
  back: ["Back one phase", "后退一个相位"],
  on: ["Forward one phase", "前进一个相位"],
  tryAll: ["Try every lane and timing", "尝试所有航道和时机"],
  keep: ["Keep on the shelf…", "放到部件架上…"],
});
