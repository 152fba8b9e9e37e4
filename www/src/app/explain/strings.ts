import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  library: ["Library", "图案库"],
  search: ["Search by name, discoverer or period", "按名称、发现者或周期搜索"],
  categories: ["Categories", "分类"],
  all: ["All", "全部"],
  matches: ["Patterns: {count}", "图案：{count} 个"],
  noMatch: [
    "No pattern matches. Try fewer words, or another category.",
    "没有匹配的图案。试试减少关键词，或换个分类。",
  ],
  loading: ["Loading…", "正在加载…"],
  fetching: ["Downloading {name}…", "正在下载{name}…"],
  stamp: ["Stamp {name} into the universe", "把{name}盖印到宇宙中"],
  credit: [
    "Cells, names and dates are from Stephen Silver's Life Lexicon and Golly's pattern collection.",
    "细胞、名称和年份来自 Stephen Silver 的《生命游戏词典》和 Golly 的图案集。",
  ],
  periodOf: ["period {period}", "周期 {period}"],
  lives: ["lives {count} generations", "寿命 {count} 代"],
  orthogonal: ["{speed} orthogonal", "{speed} 正交"],
  diagonal: ["{speed} diagonal", "{speed} 对角"],
  oblique: ["{speed} oblique", "{speed} 斜向"],

  identify: ["Identify", "识别"],
  again: ["Identify again", "重新识别"],
  afterJump: ["This waits for the jump to end.", "正在等待跳转结束。"],
  stopJump: ["Stop the jump here", "在此停止跳转"],
  studying: ["Running a copy to see what it does…", "正在运行副本，观察它的变化…"],
  cancel: ["Cancel", "取消"],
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
  census: ["Objects at generation {generation}", "第 {generation} 代的物体"],
  censusHint: ["Choose a row to highlight its objects.", "选择一行，即可高亮这些物体。"],
  unidentified: ["Cells in no recognised object: {count}", "不属于任何已识别物体的细胞：{count} 个"],
  tooMany: [
    "There are too many cells to count the objects. Select a part.",
    "细胞太多，无法清点物体。请选择其中一部分。",
  ],
  rarer: ["Rarer kinds that are not listed: {count}", "未列出的更少见的种类：{count} 种"],
  stopWhenSettled: ["Stop when it settles", "稳定时自动停止"],
  diedAt: ["It died out at generation {generation}.", "它在第 {generation} 代消亡。"],
  nothingToPlay: [
    "Nothing is alive. Draw some cells, or open the library, and then play.",
    "没有活细胞。请先画几个，或打开图案库，然后再播放。",
  ],
  settledAt: ["It settled at generation {generation}.", "它在第 {generation} 代稳定。"],
  lock: ["Lock on to a spaceship", "锁定飞船"],
  lockOn: ["Lock on to {name}", "锁定{name}"],
  locked: ["Locked on to {name}", "已锁定{name}"],
  release: ["Release the camera", "解除锁定"],
  noShip: ["There is no spaceship in view.", "视野里没有飞船。"],

  graph: ["Population graph", "细胞数图表"],
  scale: ["Logarithmic scale", "对数刻度"],
  log: ["Log", "对数"],
  csv: ["Download the graph as CSV", "下载图表数据（CSV）"],
  closeGraph: ["Close the graph", "关闭图表"],
  graphPosition: ["Generation on the graph", "图表上的代数"],
  reading: ["Generation {generation}, population {population}", "第 {generation} 代，细胞数 {population}"],

  teaching: ["Why cells change", "细胞为何变化"],
  closeTeaching: ["Hide the explanations", "隐藏解释"],
  zoomIn: ["Zoom in to see each cell's neighbours", "放大以查看每个细胞的邻居"],
  numbersHint: ["Each number counts a cell's live neighbours.", "数字表示该细胞的活邻居数。"],
  oneNeighbour: ["1 neighbour", "1 个邻居"],
  neighbours: ["{count} neighbours", "{count} 个邻居"],
  or: [" or ", " 或 "],
  thisCell: ["Here – {reason}", "此处——{reason}"],
});

export const categoryName = defineStrings({
  "still-life": ["Still lifes", "静物"],
  oscillator: ["Oscillators", "振荡器"],
  spaceship: ["Spaceships", "飞船"],
  gun: ["Guns", "枪"],
  puffer: ["Puffers and rakes", "喷烟船与耙"],
  methuselah: ["Methuselahs", "长寿图案"],
  growth: ["Growth", "增长"],
  showpiece: ["Showpieces", "精品"],
  "other-rule": ["Other rules", "其他规则"],
});

export const kindName = defineStrings({
  "still-life": ["Still life", "静物"],
  oscillator: ["Oscillator", "振荡器"],
  spaceship: ["Spaceship", "飞船"],
  gun: ["Gun", "枪"],
  puffer: ["Puffer", "喷烟船"],
  dies: ["Dies at generation {generation}", "在第 {generation} 代消亡"],
  settles: ["Settles at generation {generation}", "在第 {generation} 代稳定"],
  unknown: ["Unknown", "未知"],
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

/** Common objects that the library, which translates the rest, does not have. */
export const objectName = defineStrings({
  barge: ["Barge", "驳船"],
  "long barge": ["Long barge", "长驳船"],
  "long boat": ["Long boat", "长小船"],
  "long ship": ["Long ship", "长大船"],
  "ship-tie": ["Ship-tie", "大船结"],
  "boat-tie": ["Boat-tie", "小船结"],
  "ship tie boat": ["Ship tie boat", "大小船结"],
  canoe: ["Canoe", "独木舟"],
  shillelagh: ["Shillelagh", "木棍"],
  "integral sign": ["Integral sign", "积分号"],
  "big S": ["Big S", "大 S"],
  "tub with tail": ["Tub with tail", "带尾浴盆"],
  "block on table": ["Block on table", "桌上方块"],
  bipole: ["Bipole", "双极"],
});
