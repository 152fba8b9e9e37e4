import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  timeline: ["Timeline", "时间线"],
  generation: ["Generation", "代数"],
  backwards: ["Replay backwards", "倒放"],
  forwards: ["Replay forwards", "重放"],
  stopReplay: ["Stop the replay", "停止重放"],
  goTo: ["Go to generation…", "跳转到指定代…"],
  goToHint: [
    "For example 1000, 1e6 or 2^40. With a sign, as in -50 or +50, it counts from here.",
    "例如 1000、1e6 或 2^40。带正负号时（如 -50 或 +50）从当前代算起。",
  ],
  go: ["Go", "跳转"],
  loop: ["Loop…", "循环播放…"],
  loopLength: ["Generations to repeat", "重复的代数"],
  loopHint: [
    "Play repeats them, starting at generation {start}. Links and embeds keep the loop.",
    "从第 {start} 代起重复播放。链接和嵌入都会保留循环。",
  ],
  startLoop: ["Loop", "循环"],
  looping: ["Looping {length} generations from {start}", "从第 {start} 代起循环 {length} 代"],
  loopingToEnd: ["Looping from generation {start} until it settles", "从第 {start} 代起循环，直到稳定"],
  endLoop: ["End the loop", "结束循环"],
});
