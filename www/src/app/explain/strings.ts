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
  cancel: ["Cancel", "取消"],
  stopWhenSettled: ["Stop when it settles", "稳定时自动停止"],
  diedAt: ["It died out at generation {generation}.", "它在第 {generation} 代消亡。"],
  nothingToPlay: [
    "Nothing is alive. Draw some cells, or open the library, and then play.",
    "没有活细胞。请先画几个，或打开图案库，然后再播放。",
  ],
  settledAt: ["It settled at generation {generation}.", "它在第 {generation} 代稳定。"],
  lock: ["Lock on to a spaceship", "锁定飞船"],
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
});

export const categoryName = defineStrings({
  "still-life": ["Still lifes", "静物"],
  oscillator: ["Oscillators", "振荡器"],
  spaceship: ["Spaceships", "飞船"],
  gun: ["Guns", "枪"],
  puffer: ["Puffers and rakes", "喷烟船与耙"],
  methuselah: ["Methuselahs", "长寿图案"],
  growth: ["Growth", "增长"],
  eater: ["Eaters", "吞噬者"],
  reflector: ["Reflectors", "反射器"],
  conduit: ["Herschel conduits", "赫歇尔管道"],
  showpiece: ["Showpieces", "精品"],
  "other-rule": ["Other rules", "其他规则"],
  generations: ["Fading cells", "渐隐细胞"],
  marks: ["Trails and marks", "轨迹与标记"],
  "long-range": ["Long range", "长程规则"],
  tiling: ["Hexagons and triangles", "六边形与三角形"],
  ant: ["Ants", "蚂蚁"],
  machine: ["Circuits and machines", "电路与机器"],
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

/** Common objects that the library, which translates the rest, does not have. */
export const objectName = defineStrings({
  barge: ["Barge", "驳船"],
  "block-laying switch engine": ["Block-laying switch engine", "铺方块的开关引擎"],
  "glider-producing switch engine": ["Glider-producing switch engine", "发射滑翔机的开关引擎"],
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
  "bi-loaf": ["Bi-loaf", "双面包"],
  "bi-pond": ["Bi-pond", "双池塘"],
  bipole: ["Bipole", "双极"],
});
