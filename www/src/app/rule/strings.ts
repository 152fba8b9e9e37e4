import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  rule: ["Rule", "规则"],
  ruleIs: ["Rule: {rule}", "规则：{rule}"],
  text: ["Rule or name", "规则或名称"],
  apply: ["Apply", "应用"],
  means: ["Reads as {rule}", "识别为 {rule}"],
  notation: [
    "B lists the neighbour counts that give birth, and S those that survive.",
    "B 后是能诞生新细胞的邻居数，S 后是能存活的邻居数。",
  ],
  presets: ["Presets", "预设"],
  shape: ["Grid", "网格形状"],
  infinite: ["Infinite plane", "无限平面"],
  plane: ["Plane with a dead border", "有边界的平面"],
  torus: ["Torus", "环面"],
  kleinBottle: ["Klein bottle", "克莱因瓶"],
  crossSurface: ["Cross-surface", "交叉曲面"],
  sphere: ["Sphere", "球面"],
  width: ["Width", "宽度"],
  height: ["Height", "高度"],
  side: ["Side", "边长"],
  endless: ["A side of 0 is endless.", "边长为 0 表示无限长。"],
});

/** The presets that the picker offers, in its order, by the names under which the engine knows them. */
export const OFFERED = {
  Life: ["Conway's own, poised between order and chaos", "康威的原始规则，介于秩序与混沌之间"],
  HighLife: ["Like Life, with a pattern that copies itself", "与生命游戏相似，但有能自我复制的图案"],
  "Day & Night": ["Live and dead regions behave alike", "活区域与死区域的行为完全对称"],
  Seeds: ["Nothing survives, yet nearly everything explodes", "没有细胞能存活，图案却几乎都会爆发"],
  "Life without Death": ["Spreads like ink, and throws out ladders", "像墨水般扩散，并伸出梯状结构"],
  Maze: ["Grows into winding corridors", "长成曲折的迷宫"],
  Replicator: ["Every pattern turns into copies of itself", "任何图案都会变成自身的多个副本"],
  "2x2": ["Blocks of four cells act as one", "四个细胞组成的方块如同一个整体"],
  Coral: ["Grows slowly, with a rough edge", "缓慢生长，边缘粗糙如珊瑚"],
  Diamoeba: ["Large diamonds with restless borders", "巨大的菱形，边缘不断起伏"],
  Anneal: ["Noise melts into smooth blobs", "噪点逐渐融合成光滑的团块"],
  Morley: ["Calms quickly, and has slow spaceships", "很快归于平静，有缓慢的飞船"],
  tlife: ["Where the neighbours are matters too", "邻居的位置也会影响结果"],
} as const;

export const about = defineStrings(OFFERED);
