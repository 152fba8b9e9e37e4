import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  noTeaching: [
    "This explains only rules with two states and the nearest neighbours, such as Life.",
    "此功能仅适用于只有两种状态、只看相邻细胞的规则，例如生命游戏。",
  ],
  closeTeaching: ["Hide the explanations", "隐藏解释"],
  zoomIn: ["Zoom in to see each cell's neighbours", "放大以查看每个细胞的邻居"],
  numbersHint: ["Each number counts a cell's live neighbours.", "数字表示该细胞的活邻居数。"],
  oneNeighbour: ["1 neighbour", "1 个邻居"],
  neighbours: ["{count} neighbours", "{count} 个邻居"],
  or: [" or ", " 或 "],
  thisCell: ["Here – {reason}", "此处——{reason}"],
});

export const reason = defineStrings({
  staysEmpty: ["Stays empty: no birth with {neighbours}", "保持空白：有 {neighbours}，这里不会诞生细胞"],
  born: ["Born: {neighbours} will bring it to life", "诞生：{neighbours}让它获得生命"],
  survives: ["Survives: it has {neighbours}", "存活：有 {neighbours}，可以活下去"],
  lonely: ["Dies of loneliness: only {neighbours}", "死于孤独：只有 {neighbours}"],
  alone: ["Dies of loneliness: no neighbours", "死于孤独：没有邻居"],
  crowded: ["Dies of overcrowding: {neighbours}", "死于拥挤：有 {neighbours}"],
  wrongNumber: [
    "Dies: in this rule no cell survives with {neighbours}",
    "死亡：这条规则下，有 {neighbours}的细胞无法存活",
  ],
  wrongShape: ["Dies: it has {neighbours}, but in the wrong places", "死亡：虽有 {neighbours}，但位置不对"],
  outside: ["Beyond the edge of the grid", "在网格边界之外"],
});
