import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  lost: ["The lock is off: the spaceship is not there at this generation.", "已解除锁定：这一代中已找不到该飞船。"],
  tapHint: [
    "Numbers count live neighbours. Tap a cell to see why it changes.",
    "数字表示活邻居数。点按细胞，查看它为何变化。",
  ],
  tapAgain: [". Tap again to edit.", "。再次点按可编辑。"],
});
