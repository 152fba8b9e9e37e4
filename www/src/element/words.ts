/** The captions of the element's controls, in the language of the nearest `lang` attribute. */

import type { Language } from "../problems/essentials.ts";

const en = {
  description: "Conway's Game of Life",
  play: "Play",
  pause: "Pause",
  step: "Step",
  back: "Step back",
  reset: "Reset",
  fit: "Fit the pattern",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  draw: "Draw",
  speed: "Speed",
  open: "Open in Boundless",
  dismiss: "Dismiss",
  unready: "Not ready yet. Print again.",
  fastest: "As fast as possible",
  perSecond: (count: string): string => `${count} generations a second`,
  generation: (count: string): string => `Generation ${count}`,
  population: (count: string): string => `Population ${count}`,
};

export type Words = typeof en;

const zh: Words = {
  description: "康威生命游戏",
  play: "播放",
  pause: "暂停",
  step: "前进一代",
  back: "后退一代",
  reset: "重置",
  fit: "显示整个图案",
  zoomIn: "放大",
  zoomOut: "缩小",
  draw: "绘制",
  speed: "速度",
  open: "在 Boundless 中打开",
  dismiss: "关闭",
  unready: "尚未就绪，请重新打印。",
  fastest: "尽可能快",
  perSecond: (count) => `每秒 ${count} 代`,
  generation: (count) => `第 ${count} 代`,
  population: (count) => `细胞数 ${count}`,
};

export function languageOf(element: Element): Language {
  const language = element.closest("[lang]")?.getAttribute("lang") || document.documentElement.lang;
  return /^zh\b/i.test(language || navigator.language) ? "zh" : "en";
}

export function wordsFor(element: Element): Words {
  return { en, zh }[languageOf(element)];
}
