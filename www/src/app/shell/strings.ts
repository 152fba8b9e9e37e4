import { defineStrings } from "./i18n.ts";

export const t = defineStrings({
  close: ["Close", "关闭"],
  closePanel: ["Close the panel", "关闭面板"],
  undo: ["Undo", "撤销"],
  dismiss: ["Dismiss", "关闭消息"],
  menu: ["Menu", "菜单"],
  controls: ["Controls", "控制栏"],
  messages: ["Messages", "消息"],
  loading: ["Loading…", "正在加载…"],
  state: ["state {state}", "状态 {state}"],
  namedState: ["state {state}, {name}", "状态 {state}（{name}）"],
  untitled: ["Untitled", "未命名"],
  copied: ["Copied to the clipboard.", "已复制到剪贴板。"],
  copyByHand: ["Copy this text", "复制这段文本"],
  copyDenied: [
    "The browser would not let the page copy. The text is selected, ready for you to copy.",
    "浏览器不允许本页面写入剪贴板。文本已选中，请手动复制。",
  ],
  copyDeniedLong: [
    "The browser would not let the page copy, and the text is too long to show. Download it instead.",
    "浏览器不允许本页面写入剪贴板，文本又太长，无法显示。请改为下载。",
  ],
  play: ["Run", "运行"],
  file: ["File", "文件"],
  edit: ["Edit", "编辑"],
  selection: ["Selection", "选区"],
  view: ["View", "视图"],
  explore: ["Explore", "探索"],
  app: ["Boundless", "应用"],
});
