import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  fromText: ["Text as cells", "文字转为细胞"],
  fromPicture: ["Picture as cells", "图片转为细胞"],
  text: ["Text", "文字"],
  sample: ["Life", "生命"],
  letterSize: ["Size of the letters: {cells} cells", "字号：{cells} 个细胞"],
  bold: ["Bold", "粗体"],
  pictureSize: ["Longer side: {cells} cells", "长边：{cells} 个细胞"],
  threshold: ["More or fewer cells", "细胞的多少"],
  dither: ["Dither the shades", "用抖动表现明暗"],
  light: ["Light parts are alive", "亮部为活细胞"],
  preview: ["The cells, as they will be", "将要生成的细胞"],
  size: ["{width} × {height}, with {count} alive", "{width} × {height}，{count} 个活细胞"],
  open: ["New pattern", "新图案"],
  paste: ["Paste", "粘贴"],
});
