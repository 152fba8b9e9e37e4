import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  noTeaching: [
    "This explains only WireWorld, and rules like Life or Brian's Brain.",
    "此功能仅适用于导线世界，以及与生命游戏或布赖恩之脑同类的规则。",
  ],
  closeTeaching: ["Hide the explanations", "隐藏解释"],
  zoomIn: ["Zoom in to see each cell's neighbours", "放大以查看每个细胞的邻居"],
  numbersHint: ["Each number counts a cell's live neighbours.", "数字表示该细胞的活邻居数。"],
  headsHint: ["Each number counts the electron heads beside a wire.", "数字表示导线旁的电子头个数。"],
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
  fading: ["Fades: it is no neighbour, and nothing is born here", "消退：不算活邻居，此处也不会诞生细胞"],
  head: ["A head always becomes a tail", "电子头总是变成电子尾"],
  tail: ["A tail always becomes wire", "电子尾总是变回导线"],
  sparks: ["Wire beside 1 or 2 heads becomes a head", "旁边有 1 或 2 个电子头的导线变成电子头"],
  staysWire: ["Wire beside {count} heads stays wire", "旁边有 {count} 个电子头的导线保持不变"],
  noWire: ["Stays empty: electrons run only on wire", "保持空白：电子只沿导线流动"],
  outside: ["Beyond the edge of the grid", "在网格边界之外"],
});
