import { defineStrings } from "../../shell/i18n.ts";

export const t = defineStrings({
  offer: ["This world may run much faster on your graphics card.", "用显卡运行这个世界，可能会快得多。"],
  accept: ["Use it", "使用显卡"],
  hint: [
    "Each engine runs the same soup of 4,096 × 4,096 cells for a second. These are cell updates a second.",
    "每个引擎用一秒钟运行同一份 4,096 × 4,096 的随机汤。数字是每秒更新的细胞数。",
  ],
  measuring: ["Measuring…", "正在测量…"],
  software: ["GPU (only software)", "GPU（仅软件模拟）"],
  unmeasured: ["Did not run", "未能运行"],
});
