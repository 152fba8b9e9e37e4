import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  forum: ["Copy for the forum", "复制为论坛格式"],
  open: ["Open a file…", "打开文件…"],
  openFolder: ["Open a folder…", "打开文件夹…"],
  reopenFolder: ["Open “{name}” again…", "再次打开“{name}”…"],
  folderGone: [
    "A folder's list lasts until the page is reloaded. Choose “{name}” again, or drop it here.",
    "文件夹的列表在页面重新加载后不再保留。请再次选择“{name}”，或把它拖到这里。",
  ],
  drop: ["Drop a pattern to open it", "松开即可打开图案"],
  formats: [
    "RLE, macrocell, plaintext, MCell and more, with their .rule files, in a zip or a folder too",
    "支持 RLE、Macrocell、纯文本、MCell 等格式及其 .rule 规则文件，也可以是 zip 或文件夹",
  ],
  details: ["Name and notes", "名称与备注"],
  name: ["Name", "名称"],
  author: ["Author", "作者"],
  comments: ["Comments", "注释"],
  export: ["Export", "导出"],
  format: ["Format", "格式"],
  rle: ["RLE", "RLE"],
  mc: ["Macrocell", "Macrocell"],
  cells: ["Plaintext", "纯文本"],
  life105: ["Life 1.05", "Life 1.05"],
  life106: ["Life 1.06", "Life 1.06"],
  snapshot: ["Snapshot", "快照"],
  rleHint: [
    "The usual choice. Golly, LifeViewer and forums all read it.",
    "最常用的格式，Golly、LifeViewer 和各论坛都能读取。",
  ],
  mcHint: ["For huge patterns. Repeated parts are stored once.", "适合巨大的图案，重复的部分只存一次。"],
  cellsHint: [
    "A picture in dots and letters, for small patterns. It has no room for position or generation.",
    "用点和字母画出图案，适合小图案。无法保存位置和代数。",
  ],
  life105Hint: ["An older format of small blocks of cells.", "较早的格式，由小块细胞组成。"],
  life106Hint: ["A list of coordinates, easy for scripts to read.", "坐标列表，便于脚本读取。"],
  snapshotHint: [
    "Everything, to carry on in Boundless: cells, rule, generation, view, notes and labels.",
    "保存全部内容，以便在 Boundless 中继续：细胞、规则、代数、视图、备注和标签。",
  ],
  manyCells: [
    "With so many cells, this file will be large. If the pattern repeats itself, macrocell is far smaller.",
    "细胞很多，此格式的文件会很大。如果图案中有重复结构，Macrocell 会小得多。",
  ],
  twoStates: [
    "This format has only two states. RLE, macrocell and snapshots keep them all.",
    "此格式只有两种状态。RLE、Macrocell 和快照能保存全部状态。",
  ],
  ruleFile: ["Download the rule file", "下载规则文件"],
  gzip: ["Compress the download with gzip", "用 gzip 压缩下载的文件"],
  download: ["Download", "下载"],
  copy: ["Copy as text", "复制为文本"],
});
