/**
 * The engine's messages in Chinese. The engine writes English for the command and the page alike, and carrying a
 * second language would weigh on every embed. `{}` is a part that varies, and `{1}` is the first such part, translated
 * in turn. A test keeps the English here in step with the engine's; a message that is not listed stays in English.
 */

export const ENGINE_WORDS: Readonly<Record<string, string>> = {
  "line {}: {}": "第 {1} 行：{2}",

  // Reading files
  "the file is empty": "文件是空的",
  "the file is larger than the limit of {} MiB": "文件超过了 {1} MiB 的上限",
  "the file is larger than the limit of {} MiB when unpacked": "文件解压后超过了 {1} MiB 的上限",
  "the gzip data is damaged or cut short": "gzip 数据已损坏或不完整",
  'no pattern was found in the text that starts "{}"': "在以“{1}”开头的文本中没有找到图案",
  "this is {}, not a pattern in RLE, plaintext, Life 1.05, Life 1.06 or macrocell":
    "这是{1}，不是 RLE、纯文本、Life 1.05、Life 1.06 或 Macrocell 格式的图案",
  "a web page": "网页",
  "a binary file": "二进制文件",
  "an MCell file": " MCell 文件",
  "a rule table": "规则表",
  "a zip archive (unpack it first)": " zip 压缩包（请先解压）",
  '"{}" does not belong among the cells': "“{1}”不应出现在细胞数据中",
  "the cells have more than two states, but the rule has only two": "细胞的状态多于两种，而规则只有两种",
  "the header is not followed by cells": "文件头之后没有细胞数据",
  "{} is past the limit of 2^1000": "{1}超过了 2^1000 的上限",
  "a coordinate": "坐标",
  "a run count": "重复次数",
  "the generation": "代数",
  "the size of this macrocell node": "此 Macrocell 节点的大小",
  "this line is neither a macrocell leaf nor a node": "此行既不是 Macrocell 的叶子，也不是节点",
  "a macrocell leaf is 8 by 8 cells of . and *": "Macrocell 的叶子须是由 . 和 * 组成的 8×8 方格",
  "a macrocell node needs a level and four node numbers": "Macrocell 节点需要一个层级和四个节点编号",
  "this node refers to one that comes after it": "此节点引用了排在它之后的节点",
  "this node's children are not one level below it": "此节点的子节点不在它的下一层",
  "#P must be followed by two integers": "#P 之后须有两个整数",
  "a count in a row is limited to 2^32": "行内的重复次数不能超过 2^32",
  "a line of Life 1.06 must hold two integers": "Life 1.06 的每一行须有两个整数",

  // Saved work and the second worker
  "this saved work is damaged: a part of it is missing or has changed": "此存档已损坏：其中一部分缺失或已被改动",
  "this work is no longer in the browser": "此作品已不在浏览器中",
  "part of this work is no longer in the browser's storage": "此作品的一部分已不在浏览器存储中",
  "this work was saved by a newer Boundless. Reload the page to update it":
    "此作品由更新版本的 Boundless 保存。请刷新页面以更新",
  "that is beyond the edge of the grid, so nothing was pasted": "该位置在网格边界之外，因此没有粘贴任何内容",
  "the analysis stopped unexpectedly. Your pattern is unharmed": "分析意外中止。你的图案未受影响",
  "the file is too large to hold as text": "文件过大，无法作为文本处理",

  // Pictures
  "the SVG would pass the limit of {} MiB; a PNG can show a pattern of any size, and macrocell (.mc) can hold it":
    "SVG 将超过 {1} MiB 的上限；PNG 可显示任意大小的图案，Macrocell（.mc）可保存它",
  "the GIF would pass the limit of {} MiB; make it smaller or shorter": "GIF 将超过 {1} MiB 的上限；请减小尺寸或帧数",
  "the picture needs more than the memory limit of {} MiB": "图片所需的内存超过了 {1} MiB 的上限",

  // Warnings
  "cells in state 6, which kills what touches it, were dropped, so the run will differ":
    "状态 6 的细胞会杀死与其接触的细胞；它们已被舍弃，因此演化结果会不同",
  "nothing says that these numbers are cells, but each pair was taken as x and y":
    "无法确定这些数字表示细胞，已将每一对视为 x 和 y 坐标",
  "there is no proper header, so the rule was taken from this line": "没有规范的文件头，已采用此行中的规则",
  "this comment mentions a rule, but the file sets none, so it runs as Life":
    "此注释提到了一条规则，但文件并未设定规则，因此按生命游戏运行",
  "cells outside the bounded grid were dropped: {} in all": "有 {1} 个细胞位于网格之外，已被舍弃",
  "more cells, or a second pattern, start here and were left out": "从这里开始的其余细胞或第二个图案已被略去",
  "the cells use several letters, which were all taken as alive": "细胞使用了多种字母，已全部视为活细胞",
  "the file seems to be cut short here, so cells may be missing": "文件似乎在此中断，可能缺少部分细胞",
  "the spacing is uneven, so check that the cells are where they belong": "间距不一致，请检查细胞的位置是否正确",
  "this line could not be understood and was left out": "无法识别此行，已略去",
  "the comments are too long, and only their start was kept": "注释过长，只保留了开头部分",
  "the generation is negative, and was taken as 0": "代数为负数，已按 0 处理",
  "the marks of this History or Super rule were dropped: odd states are alive, the rest dead":
    "已舍弃此 History 或 Super 规则的标记：奇数状态视为活，其余视为死",

  // Writing files
  "the file would pass the limit of {} MiB; macrocell (.mc) holds large patterns in far less":
    "文件将超过 {1} MiB 的上限；用 Macrocell（.mc）保存大图案要小得多",
  "there is not enough memory to write the file; macrocell (.mc) may take far less":
    "内存不足，无法写出文件；Macrocell（.mc）所需的内存可能少得多",
  "Golly cannot open macrocell in a B0 rule that flashes; it can open RLE":
    "Golly 无法打开使用闪烁 B0 规则的 Macrocell 文件；它可以打开 RLE",
  "Golly scrambles plaintext that is 20,000 cells wide or more; it can open RLE":
    "Golly 会读错宽度达到 20,000 格的纯文本；它可以打开 RLE",
  "plaintext keeps the rule only as a comment, which other programs ignore":
    "纯文本只能把规则写成注释，其他程序会忽略它",
  "other programs will miss the generation, which this B0 rule depends on":
    "其他程序读不到代数，而此 B0 规则依赖于代数",
  "Golly reads coordinates past 2^31 only from macrocell (.mc)":
    "超过 2^31 的坐标，Golly 只能从 Macrocell（.mc）中读取",

  // Snapshots
  "this JSON is not a Boundless snapshot": "此 JSON 不是 Boundless 快照",
  "this snapshot is in format version {}, from a newer Boundless. This one reads up to version {}; update it to open the snapshot":
    "此快照的格式版本为 {1}，来自较新的 Boundless。当前版本最高支持 {2}，请更新后再打开",
  "this snapshot is damaged: {}": "快照已损坏：{1}",
  "it is cut short, or is not valid JSON": "内容不完整，或不是有效的 JSON",
  'its "{}" is missing or invalid': "其中的“{1}”缺失或无效",
  "its cells do not add up to its population": "其中的细胞与记录的细胞数不符",

  // Rules
  "the rule is empty; Conway's Life is B3/S23": "规则为空；康威生命游戏的规则是 B3/S23",
  '"{}" is a Generations rule, with more than two states; these are not supported':
    "“{1}”是有两种以上状态的 Generations 规则，暂不支持",
  '"{}" is a Larger than Life rule; these are not supported': "“{1}”是 Larger than Life 规则，暂不支持",
  '"{}" is not a known rule name, and rule tables are not supported': "“{1}”不是已知的规则名称，规则表暂不支持",
  '"{}" is not a valid rule: {}': "“{1}”不是有效的规则：{2}",
  "it has a slash too many": "多了一个斜杠",
  "it needs a B, an S or a slash, as in B3/S23": "须含有 B、S 或斜杠，例如 B3/S23",
  "B and S each come once, followed by counts": "B 和 S 各出现一次，后面跟邻居数",
  "a cell has at most 8 neighbours": "一个细胞最多有 8 个邻居",
  "a hexagonal cell has at most 6 neighbours": "六边形细胞最多有 6 个邻居",
  "a von Neumann cell has at most 4 neighbours": "冯·诺伊曼邻域最多有 4 个邻居",
  "H and V rules take only counts, not letters": "H 和 V 规则只能写数字，不能写字母",
  "a count has a letter that does not go with it": "某个邻居数后跟了与它不匹配的字母",
  "W takes an even number from 0 to 254": "W 后须是 0 到 254 之间的偶数",
  "MAP takes 86, 22 or 6 base64 characters": "MAP 后须有 86、22 或 6 个 base64 字符",
  "MAP takes only letters, digits, + and /": "MAP 后只能有字母、数字、+ 和 /",
  '"{}" has an invalid grid: {}': "“{1}”的网格无效：{2}",
  "write P, T, K, C or S, then the size, as in :T30,20": "请先写 P、T、K、C 或 S，再写尺寸，例如 :T30,20",
  "a side is limited to 2,000,000,000 cells": "边长不能超过 2,000,000,000",
  "only P and T can have an endless side": "只有 P 和 T 可以有无限长的边",
  "only K takes a twist (*)": "只有 K 可以扭转（*）",
  "K has one twist (*); C has both": "K 只扭转一对边（*），两对都扭转的是 C",
  "only T and K take a shift": "只有 T 和 K 可以错位",
  "a grid with an endless side cannot have a shift": "有无限长边的网格不能错位",
  "a sphere must be square": "球面的宽和高须相等",
  "the shift must be on the twisted edges": "错位须在扭转的边上",
  "only one pair of edges can have a shift": "只能有一对边错位",

  // Running and editing
  "the pattern needs more than the memory limit of {} MiB": "图案所需的内存超过了 {1} MiB 的上限",
  "the generation would pass the limit of 2^{}": "代数将超过 2^{1} 的上限",
  "that would put cells past the limit on coordinates, 2^{}": "这会使细胞超出 2^{1} 的坐标上限",
  "a slanting line can be at most {} cells long. Zoom in": "斜线最长为 {1} 个细胞，请放大后再画",
  "{} × {} cells are too many to fill at random, since random cells cannot be compressed. The limit is the area of {} × {}; select less":
    "{1} × {2} 个细胞太多，无法随机填充，因为随机的细胞无法压缩。面积上限为 {3} × {4}，请缩小选区",
  "the density must be from 0 to 100%": "密度须在 0 到 100% 之间",
  "there are no live cells to paste": "没有可粘贴的活细胞",
  "this rule's background flashes, so a part can only advance by an even number":
    "此规则的背景会闪烁，局部只能前进偶数代",
};

/** The element puts a word of its own before the reason for a pause. */
const LEAD = /^(\p{Script=Han}+：)(.*)$/su;

export function inChinese(text: string): string {
  const [, lead, rest] = LEAD.exec(text) ?? [];
  if (lead && rest) return lead + inChinese(rest);
  for (const [english, chinese] of Object.entries(ENGINE_WORDS)) {
    const pieces = english.split("{}").map((piece) => piece.replace(/[$()*+.?[\\\]^|]/g, "\\$&"));
    const parts = new RegExp(`^${pieces.join("(.+?)")}\\.?$`, "is").exec(text);
    if (parts) return chinese.replace(/\{(\d)\}/g, (_, place) => inChinese(parts[place] ?? ""));
  }
  return text;
}
