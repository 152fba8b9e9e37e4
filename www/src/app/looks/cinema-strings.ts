import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  play: ["Play", "播放"],
  pause: ["Pause", "暂停"],
  previous: ["Previous pattern", "上一个图案"],
  next: ["Next pattern", "下一个图案"],
  endTour: ["End the tour", "结束巡览"],
  otherColours: ["Other colours", "换一种配色"],
  leave: ["Leave full screen", "退出全屏"],
});
