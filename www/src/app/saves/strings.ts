import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  saves: ["Saved work", "已保存的作品"],
  saveAs: ["Save in this browser as", "在此浏览器中保存为"],
  save: ["Save", "保存"],
  saved: ["Saved “{name}” in this browser.", "已在此浏览器中保存“{name}”。"],
  toFile: ["Save a snapshot file", "保存为快照文件"],
  works: ["Works", "作品"],
  nothingYet: [
    "Whatever you draw or change is saved here by itself, with every version.",
    "你绘制或修改的内容会自动保存在这里，每个版本都会保留。",
  ],
  keptHere: [
    "These are kept in this browser only. Export a file of anything that matters.",
    "这些作品只保存在此浏览器中。重要的作品请导出为文件。",
  ],
  showMore: ["Show more", "显示更多"],
  summary: ["Generation {generation} · population {population}", "第 {generation} 代 · {population} 个细胞"],
  unsaved: ["Not saved", "尚未保存"],
  more: ["Versions and more for “{name}”", "“{name}”的版本及更多操作"],
  back: ["Back to all works", "返回全部作品"],
  name: ["Name", "名称"],
  rename: ["Rename", "重命名"],
  duplicate: ["Duplicate", "创建副本"],
  copyOf: ["{name} (copy)", "{name}（副本）"],
  export: ["Export", "导出"],
  versions: ["Versions", "版本"],
  version: ["Version {number}", "版本 {number}"],
  oneVersion: ["1 version", "1 个版本"],
  manyVersions: ["{count} versions", "{count} 个版本"],
  delete: ["Delete", "删除"],
  deleteNamed: ["Delete “{name}”", "删除“{name}”"],
  deleted: ["Deleted “{name}”.", "已删除“{name}”。"],
  justDeleted: ["Deleted, and gone for good when you leave this page", "已删除，离开本页面后将无法恢复"],
  restore: ["Restore “{name}”", "恢复“{name}”"],
  unread: [
    "“{name}” was saved by an earlier version and could not be read, so it was left as it is. {cause}",
    "“{name}”由旧版本保存，目前无法读取，已原样保留。{cause}",
  ],
  cannotResume: [
    "Could not reopen what you had open. Your drawings are under Saved work. {cause}",
    "无法重新打开上次的内容。你的作品仍在“已保存的作品”中。{cause}",
  ],
  full: [
    "The browser's storage is full, so your latest work is only in this tab. Delete an old work, or save to a file.",
    "浏览器存储空间已满，最新的修改只保留在此标签页中。请删除旧作品，或保存为文件。",
  ],
  cramped: [
    "The browser's storage is nearly full. Your work is saved, but its undo history will not survive a reload.",
    "浏览器存储空间即将用尽。作品已保存，但刷新页面后将无法撤销之前的操作。",
  ],
  denied: [
    "The browser does not allow storage, so your work is only in this tab. You can carry on, and save to a file.",
    "浏览器不允许存储数据，作品只保留在此标签页中。你可以继续使用，并保存为文件。",
  ],
  failed: [
    "Your latest work could not be saved. What was saved before is safe. {cause}",
    "最新的修改未能保存，之前保存的内容不受影响。{cause}",
  ],
  toFileShort: ["Save to a file", "保存为文件"],
  keptWork: ["Your earlier work is kept.", "你之前的作品已保留。"],
  showIt: ["Show saves", "查看存档"],
});
