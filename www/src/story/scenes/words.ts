/** The words of a reader's controls, which an embed and the app share. English, then Chinese. */

export const WORDS = {
  story: ["Story", "故事"],
  previous: ["Previous scene", "上一个场景"],
  next: ["Next scene", "下一个场景"],
  play: ["Play the story", "播放故事"],
  pause: ["Pause the story", "暂停故事"],
  position: ["Scene {place} of {count}.", "第 {place} 个场景，共 {count} 个。"],
  invitation: ["A story in {count} scenes", "一个故事，共 {count} 个场景"],
  single: ["A story in one scene", "一个故事，只有一个场景"],
} as const;
