import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  saves: ["Saved work", "已保存的作品"],
  toFile: ["Save a snapshot file", "保存为快照文件"],
  toFileShort: ["Save to a file", "保存为文件"],
  keptWork: ["Your earlier work is kept.", "你之前的作品已保留。"],
  showIt: ["Show saves", "查看存档"],
});
