import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  needed: [
    "This needs the rule file {name}.rule. Choose it, or drop it or Golly's Rules folder here.",
    "需要规则文件 {name}.rule。请选择该文件，或把它或 Golly 的 Rules 文件夹拖到这里。",
  ],
  neededBy: [
    "“{pattern}” needs the rule file {name}.rule. Choose it, or drop it or Golly's Rules folder here.",
    "“{pattern}”需要规则文件 {name}.rule。请选择该文件，或把它或 Golly 的 Rules 文件夹拖到这里。",
  ],
  choose: ["Choose…", "选择…"],
  reading: ["Reading {count} rule files…", "正在读取 {count} 个规则文件…"],
  addedOne: ["Added the rule {name}.", "已添加规则 {name}。"],
  updated: ["{name} now follows its new file.", "{name} 已改用新的规则文件。"],
  added: ["Added {count} rules.", "已添加 {count} 条规则。"],
  known: ["Built in already, and so left out: {count}.", "另有 {count} 条已经内置，无需添加。"],
  use: ["Use it", "使用它"],
  list: ["List them", "查看列表"],
  refusedOthers: ["Other files that could not be read: {count}.", "另有 {count} 个文件无法读取。"],
  unsaved: [
    "The browser would not store the rule files, so they last only until this page is closed.",
    "浏览器无法保存这些规则文件，关闭本页面后需要重新添加。",
  ],

  about: [
    "A pattern in one of these rules opens without its file. They are kept in this browser, and saves and links carry their own copy.",
    "使用这些规则的图案可以直接打开。规则保存在本浏览器中，存档和链接会自带一份副本。",
  ],
  none: [
    "There are none yet. Drop .rule files, a zip or a whole folder on the page, such as Golly's Rules.",
    "还没有规则文件。可以把 .rule 文件、zip 或整个文件夹（例如 Golly 的 Rules）拖到页面上。",
  ],
  addFiles: ["Add files…", "添加文件…"],
  addFolder: ["Add a folder…", "添加文件夹…"],
  filter: ["Search {count} files", "搜索 {count} 个文件"],
  useNamed: ["Use {name}", "使用 {name}"],
  download: ["Download {name}", "下载 {name}"],
  remove: ["Remove {name}", "移除 {name}"],
  removeAll: ["Remove all", "全部移除"],
  removedOne: ["Removed {name}.", "已移除 {name}。"],
  removed: ["Removed {count} rules.", "已移除 {count} 条规则。"],
  unlisted: ["{count} more are not listed. Search to find them.", "另有 {count} 个未列出，可通过搜索查找。"],
});
