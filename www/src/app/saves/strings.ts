import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  saves: ["Saved work", "已保存的作品"],
  saveAs: ["Save in this browser as", "在此浏览器中保存为"],
  save: ["Save", "保存"],
  replace: ["Replace", "替换"],
  saved: ["Saved “{name}” in this browser.", "已在此浏览器中保存“{name}”。"],
  toFile: ["Save a snapshot file", "保存为快照文件"],
  slots: ["Named saves", "已命名的存档"],
  recent: ["Saved automatically", "自动保存"],
  nothingYet: ["Whatever you change is saved here by itself.", "你做的修改会自动保存在这里。"],
  summary: ["Generation {generation} · population {population}", "第 {generation} 代 · {population} 个细胞"],
  delete: ["Delete “{name}”", "删除“{name}”"],
  deleted: ["Deleted “{name}”.", "已删除“{name}”。"],
  undo: ["Undo", "撤销"],
  gone: ["This save is no longer in the browser.", "此存档已不在浏览器中。"],
  full: [
    "The browser's storage is full, so your work is not being saved there. Delete an old save, or save to a file.",
    "浏览器存储空间已满，作品无法保存。请删除旧存档，或保存为文件。",
  ],
  denied: [
    "The browser does not allow storage, so your work is not being saved there. You can carry on, and save to a file.",
    "浏览器不允许存储数据，作品无法自动保存。你可以继续使用，并保存为文件。",
  ],
  toFileShort: ["Save to a file", "保存为文件"],
  keptWork: ["Your earlier work is kept.", "你之前的作品已保留。"],
  showIt: ["Show saves", "查看存档"],
});
