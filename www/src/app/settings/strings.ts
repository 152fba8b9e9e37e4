import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  settings: ["Settings", "设置"],
  theme: ["Theme", "主题"],
  system: ["System", "跟随系统"],
  light: ["Light", "浅色"],
  dark: ["Dark", "深色"],
  contrast: ["Contrast", "高对比度"],
  useTheme: ["Theme: {name}", "主题：{name}"],
  language: ["Language · 语言", "语言 · Language"],
  otherLanguage: ["切换到中文", "切换到英文 (English)"],
  cells: ["Cells", "细胞"],
  running: ["Running", "运行"],
});
