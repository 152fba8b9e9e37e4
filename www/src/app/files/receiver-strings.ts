import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  reading: ["Reading the folder…", "正在读取文件夹…"],
  emptyFolder: ["That folder holds no pattern or rule files.", "该文件夹中没有图案文件或规则文件。"],
  choices: ["Choose from {count} patterns", "从 {count} 个图案中选择"],
  numbered: ["Pattern {number}", "图案 {number}"],
  search: ["Search by name or folder", "按名称或文件夹搜索"],
  noMatch: ["No pattern matches.", "没有匹配的图案。"],
  unlisted: ["{count} more are not listed. Search to find them.", "另有 {count} 个未列出，可通过搜索查找。"],
});
