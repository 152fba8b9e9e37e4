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

/** Further words by which the palette finds an action, by its id. Those of both languages always count. */
export const alsoCalled = defineStrings({
  tour: ["tutorial lesson introduction guide learn", "教程 课程 入门 介绍"],
  help: ["shortcuts keyboard manual", "快捷键 键盘 说明"],
  open: ["import load upload rle", "导入 载入 上传"],
  export: ["save file rle macrocell plaintext json snapshot gzip", "保存 文件 快照"],
  share: ["link url embed iframe", "链接 网址 嵌入"],
  picture: ["image screenshot animation export png svg gif", "图像 截图 动画 导出"],
  library: ["patterns examples gallery glider gun", "图案 示例 滑翔机"],
  identify: ["analyse analyze census period apgcode", "分析 清点 周期"],
  graph: ["chart plot statistics", "曲线 统计"],
  rule: ["torus topology bounded wrap highlife generations wireworld automaton", "环面 拓扑 边界 自动机"],
  "rule-files": ["golly table tree folder", "规则表 文件夹"],
  envelope: ["history marks trail super", "历史 标记 轨迹"],
  "pick-state": ["eyedropper pipette colour color", "吸管 取色 颜色"],
  settings: ["preferences options theme dark light language colour color", "偏好 选项 主题 深色 浅色 语言 颜色"],
  performance: ["engine memory hashlife fps", "引擎 内存 帧率"],
  clear: ["new empty blank delete", "新建 空白 删除"],
  reset: ["restart rewind", "重新开始"],
  play: ["start run stop", "开始 运行 停止"],
  "go-to": ["jump skip", "跳到 快进"],
  timeline: ["history scrub", "历史 进度条"],
  details: ["rename title author comments", "重命名 标题 作者 注释"],
  "tool-draw": ["pencil pen brush", "铅笔 画笔"],
  "tool-label": ["figure annotate note box line dye envelope", "图示 标注 方框 染色"],
  "tool-erase": ["eraser rubber", "橡皮"],
});
