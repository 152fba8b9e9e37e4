import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  census: ["Objects at generation {generation}", "第 {generation} 代的物体"],
  again: ["Identify again", "重新识别"],
  afterJump: ["This waits for the jump to end.", "正在等待跳转结束。"],
  stopJump: ["Stop the jump here", "在此停止跳转"],
  studying: ["Running a copy to see what it does…", "正在运行副本，观察它的变化…"],
  cancelled: ["Cancelled.", "已取消。"],
  ofSelection: [
    "The selection at generation {generation}, as if it were alone.",
    "仅针对第 {generation} 代的选区，假设周围没有其他细胞。",
  ],
  now: ["Now", "现在"],
  empty: ["There are no live cells here. Draw some, or open the library.", "这里没有活细胞。画几个，或打开图案库。"],
  alreadySettled: ["Already settled", "已经稳定"],
  period: ["Period", "周期"],
  displacement: ["Moves each period", "每周期位移"],
  speed: ["Speed", "速度"],
  goTo: ["Go to generation {generation}", "跳到第 {generation} 代"],
  censusHint: ["Choose a row to highlight its objects.", "选择一行，即可高亮这些物体。"],
  unidentified: ["Cells in no recognised object: {count}", "不属于任何已识别物体的细胞：{count} 个"],
  tooMany: [
    "There are too many cells to count the objects. Select a part.",
    "细胞太多，无法清点物体。请选择其中一部分。",
  ],
  noCensus: [
    "In this rule, objects cannot be told apart and counted. To identify one, select it.",
    "在这条规则下，无法区分并清点各个物体。要识别某个物体，请先选中它。",
  ],
  tally: ["Cells in each state at generation {generation}", "第 {generation} 代各状态的细胞数"],
  rarer: ["Rarer kinds that are not listed: {count}", "未列出的更少见的种类：{count} 种"],
  copyCode: ["Copy the code of {name}", "复制{name}的编码"],
  periodMap: ["Each cell, coloured by its period", "按周期着色的各个细胞"],
  ofPeriod: ["Period {period}: {count}", "周期 {period}：{count} 个"],
  meanings: ["What these figures mean", "这些数字的含义"],
  lockOn: ["Lock on to {name}", "锁定{name}"],
});

export const kindMeaning = defineStrings({
  "still-life": ["It never changes.", "它永远不变。"],
  oscillator: ["It repeats in the same place.", "它在原地循环。"],
  spaceship: ["It repeats, a little further on each time.", "它不断重现，每次都前进一点。"],
  gun: ["It stays in place and sends out spaceships for ever.", "它留在原地，不断发射飞船。"],
  puffer: ["It travels, and leaves a trail for ever.", "它一边前进，一边不断留下痕迹。"],
  dies: ["No cell is left in the end.", "最后一个细胞也不剩。"],
  settles: ["What remains is objects that never meet.", "剩下的都是互不相遇的物体。"],
  unknown: ["It did not settle or repeat for as long as it was watched.", "在观察期间，它既没有稳定，也没有循环。"],
});

export const figureName = defineStrings({
  population: ["Population", "细胞数"],
  mod: ["Mod", "模"],
  heat: ["Heat", "热量"],
  temperature: ["Temperature", "温度"],
  volatility: ["Volatility", "波动率"],
  strictVolatility: ["Strict volatility", "严格波动率"],
  rotor: ["Rotor", "转子"],
  stator: ["Stator", "定子"],
  minRule: ["Least rule", "最小规则"],
  maxRule: ["Greatest rule", "最大规则"],
});

export const figureMeaning = defineStrings({
  population: ["is the fewest and the most live cells in any phase.", "是各相位中最少和最多的活细胞数。"],
  mod: [
    "is the time until it is the same again, perhaps turned or flipped.",
    "是它再次出现所需的代数，允许旋转或翻转。",
  ],
  heat: ["is how many cells change in a generation, on average.", "是平均每代发生变化的细胞数。"],
  temperature: ["is the heat for each cell of the rotor and the stator.", "是热量除以转子与定子的细胞总数。"],
  volatility: ["is the rotor's share of those cells.", "是转子在这些细胞中所占的比例。"],
  strictVolatility: ["is the share that changes with the full period.", "是按完整周期变化的细胞所占的比例。"],
  rotor: ["is the cells that change.", "是会变化的细胞。"],
  stator: ["is the live cells that never change.", "是始终不变的活细胞。"],
  minRule: ["has only the births and survivals that it needs.", "只包含它所需要的诞生和存活条件。"],
  maxRule: [
    "has all that do not disturb it. It works in every rule between the two.",
    "包含所有不会干扰它的条件。在两者之间的任何规则下，它都照常运行。",
  ],
});
