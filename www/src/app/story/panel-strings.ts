import { WORDS } from "../../story/scenes/words.ts";
import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  ...WORDS,
  hide: ["Hide the story", "隐藏故事"],
  add: ["Add scene", "添加场景"],
  preview: ["Preview", "预览"],
  stop: ["Pause", "暂停"],
  howTo: [
    "A scene is a moment to look at. Go to a generation, frame the cells, and press “Add scene”. Readers can then play the scenes, or step through them.",
    "场景是值得一看的时刻。前往某一代，调好视图，再按“添加场景”。之后读者可以播放这些场景，或逐个浏览。",
  ],
  scenes: ["Scenes", "场景"],
  untitled: ["No caption", "无说明文字"],
  generation: ["Generation {generation}", "第 {generation} 代"],
  anyTime: ["At any generation", "任意一代"],
  caption: ["Caption", "说明文字"],
  name: ["Name, for links", "名称（用于链接）"],
  speed: ["Speed", "速度"],
  hold: ["Rest (s)", "停留秒数"],
  auto: ["Auto", "自动"],
  update: ["Use this view", "改用当前画面"],
  earlier: ["Move earlier", "前移"],
  later: ["Move later", "后移"],
  remove: ["Delete the scene", "删除场景"],
  added: ["Added scene {place}.", "已添加第 {place} 个场景。"],
  updated: ["Scene {place} now has this view and generation.", "第 {place} 个场景已改用当前的视图和代数。"],
  moved: ["Moved to place {place} of {count}.", "已移到第 {place} 位，共 {count} 个。"],
  removed: ["Deleted scene {place}.", "已删除第 {place} 个场景。"],
  nameTaken: ["Another scene has that name. Choose a different one.", "另一个场景已使用该名称，请换一个。"],
  badSpeed: ["A speed is a number of generations a second, above 0.", "速度是每秒的代数，须大于 0。"],
  badHold: ["A rest is a number of seconds, 0 or more.", "停留时间是秒数，不得小于 0。"],
});
