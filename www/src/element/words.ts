/** What the element says, in the language of the nearest `lang` attribute. */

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
  fastest: "As fast as possible",
  perSecond: (count: string): string => `${count} generations a second`,
  generation: (count: string): string => `Generation ${count}`,
  population: (count: string): string => `Population ${count}`,
  oldBrowser: "This browser is too old to run the pattern. It needs Chrome 103, Firefox 113, Safari 16.4 or later.",
  download:
    "The engine could not be downloaded. Its .wasm file must be beside the script, and allowed by CORS and connect-src.",
  wasmBlocked: "This page's content security policy blocks WebAssembly. Add 'wasm-unsafe-eval' to script-src.",
  workerBlocked: "This page's content security policy blocks the engine's worker. Add blob: to worker-src.",
  crashed: "The engine stopped unexpectedly, and has restarted from its last checkpoint.",
  missingFile: (url: string, status: number): string => `Could not load ${url}: the server answered ${status}.`,
  unreachableFile: (url: string): string =>
    `Could not load ${url}. Check the connection, and that CORS and connect-src allow it.`,
  unknownPattern: (name: string): string => `The library has no pattern called "${name}".`,
  badAttribute: (name: string, value: string): string =>
    `The attribute ${name}="${value}" is not valid, and was ignored.`,
  populationCap: (cap: string): string => `Paused: the population has passed the cap of ${cap} cells.`,
  paused: (reason: string): string => `Paused: ${reason}`,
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
  fastest: "尽可能快",
  perSecond: (count) => `每秒 ${count} 代`,
  generation: (count) => `第 ${count} 代`,
  population: (count) => `细胞数 ${count}`,
  oldBrowser: "浏览器版本过旧，无法运行此图案。需要 Chrome 103、Firefox 113、Safari 16.4 或更新的版本。",
  download: "无法下载引擎。它的 .wasm 文件须与脚本放在一起，并得到 CORS 和 connect-src 的允许。",
  wasmBlocked: "本页的内容安全策略禁止了 WebAssembly。请在 script-src 中加入 'wasm-unsafe-eval'。",
  workerBlocked: "本页的内容安全策略禁止了引擎的 Worker。请在 worker-src 中加入 blob:。",
  crashed: "引擎意外停止，已从最近的检查点重新启动。",
  missingFile: (url, status) => `无法加载 ${url}：服务器返回了 ${status}。`,
  unreachableFile: (url) => `无法加载 ${url}。请检查网络连接，以及 CORS 和 connect-src 是否允许。`,
  unknownPattern: (name) => `图案库中没有名为“${name}”的图案。`,
  badAttribute: (name, value) => `属性 ${name}="${value}" 无效，已忽略。`,
  populationCap: (cap) => `已暂停：细胞数超过了 ${cap} 的上限。`,
  paused: (reason) => `已暂停：${reason}`,
};

export function languageOf(element: Element): "en" | "zh" {
  const language = element.closest("[lang]")?.getAttribute("lang") || document.documentElement.lang;
  return /^zh\b/i.test(language || navigator.language) ? "zh" : "en";
}

export function wordsFor(element: Element): Words {
  return { en, zh }[languageOf(element)];
}
