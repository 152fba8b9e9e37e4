import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  help: ["Help and keys", "帮助与按键"],
  what: [
    "This is Conway's Game of Life. Each generation, a live cell survives if two or three of its eight neighbours are alive, and an empty cell comes alive if exactly three are. Everything else follows from that.",
    "这是康威的生命游戏。每一代，活细胞的八个邻居中若有两个或三个活着，它就存活；空格子若恰有三个活邻居，就诞生新细胞。其余一切都由此而来。",
  ],
  pointer: ["Pointer", "指针"],
  zoom: ["Zoom", "缩放"],
  zoomHow: ["Wheel or pinch", "滚轮或双指捏合"],
  pan: ["Move the view, with any tool", "移动视图（任何工具下）"],
  panHow: ["Right-drag or two fingers", "右键或双指拖动"],
  open: ["Open a pattern", "打开图案"],
  openHow: ["Drop or paste it", "拖入或粘贴"],
  or: ["or", "或"],
  palette: ["Find a command", "查找命令"],
  search: ["Type a command", "输入命令"],
  noMatch: ["No command matches.", "没有匹配的命令。"],
});
