import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  zoomIn: ["Zoom in", "放大"],
  zoomOut: ["Zoom out", "缩小"],
  fit: ["Fit the pattern", "显示整个图案"],
  follow: ["Follow the pattern", "跟随图案"],
  pan: ["Move the view", "移动视图"],
  grid: ["Grid lines", "网格线"],
  strobe: ["Soften flashing patterns", "减弱图案闪烁"],
  tooFar: ["The cells are too small to draw on from here.", "细胞太小，无法在当前缩放下绘制。"],
  cursor: ["The cell under the pointer", "指针下的细胞"],
});
