import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  generation: ["Generation", "代数"],
  population: ["Population", "细胞数"],
  performance: ["Performance", "性能"],
  size: ["Size", "尺寸"],
  timeAGeneration: ["Time a generation", "每代耗时"],
  generationsASecond: ["Generations a second", "每秒代数"],
  framesASecond: ["Frames a second", "每秒帧数"],
  engine: ["Engine", "引擎"],
  tile: ["Tile", "分块"],
  hashlife: ["HashLife", "HashLife"],
  auto: ["Automatic", "自动"],
  engineHint: [
    "Tile suits chaos, and HashLife suits patterns that repeat. The results are the same.",
    "分块引擎适合混沌图案，HashLife 适合有规律的图案。两者结果完全相同。",
  ],
  memory: ["Memory", "内存"],
  memoryLimit: ["Memory limit", "内存上限"],
  changeLimit: ["Change limit", "修改上限"],
  cap: ["Pause above a population of", "细胞数超过此值时暂停"],
  capAuto: ["Automatic", "自动"],
  capCustom: ["My own", "自定义"],
  capOff: ["Off", "关闭"],
  capChoice: ["Population cap", "细胞数上限"],
  capHint: [
    "Automatic caps only the tile engine, so huge HashLife patterns run freely.",
    "自动模式只限制分块引擎，巨大的 HashLife 图案不受影响。",
  ],
  badCap: ["A cap is a whole number, such as 100,000 or 1e9.", "上限须为整数，例如 100,000 或 1e9。"],
  running: ["{name} is running.", "{name}正在运行。"],
  still: [
    "{name}: generation {generation}, population {population}.",
    "{name}：第 {generation} 代，{population} 个细胞。",
  ],
  speak: ["Say the generation and population", "播报代数和细胞数"],
  universe: [
    "The universe. Enter plays, Space steps, and H lists every key.",
    "宇宙。按 Enter 播放，按空格前进一代，按 H 查看所有按键。",
  ],
});
