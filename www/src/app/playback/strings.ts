import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  play: ["Play", "播放"],
  pause: ["Pause", "暂停"],
  playOrPause: ["Play or pause", "播放或暂停"],
  step: ["Step", "前进一代"],
  stepBack: ["Step back", "后退一代"],
  bigStep: ["Step {count} generations", "前进 {count} 代"],
  reset: ["Reset", "重置"],
  atEdit: [
    "Back at your last edit, at generation {generation}. Reset again goes to the start.",
    "已回到你最后一次编辑时（第 {generation} 代）。再次重置将回到起点。",
  ],
  toStart: ["Go to the start", "回到起点"],
  atStart: ["Back at the start, without the edits made since.", "已回到起点，之后的编辑已移除。"],
  clear: ["Clear the universe", "清空宇宙"],
  cleared: ["Cleared.", "已清空。"],
  faster: ["Faster", "加快"],
  slower: ["Slower", "减慢"],
  speed: ["Speed", "速度"],
  speedField: ["Generations a second", "每秒代数"],
  perSecond: ["{count} generations a second", "每秒 {count} 代"],
  unit: ["/s", "代/秒"],
  max: ["Max", "最快"],
  asFastAsPossible: ["As fast as possible", "尽可能快"],
  badSpeed: [
    "A speed is 1 or more generations a second, up to 1e300, such as 30, 1e6 or 2^20. Or type “max”.",
    "速度须为每秒 1 至 1e300 代，例如 30、1e6 或 2^20，也可以填“max”。",
  ],
  jumping: ["Going to generation {target}", "正在前往第 {target} 代"],
  stop: ["Stop", "停止"],
  stopJump: ["Stop a long step", "停止跳转"],
});
