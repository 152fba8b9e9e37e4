import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  colours: ["Colours", "配色"],
  useColours: ["Colours: {name}", "配色：{name}"],
  trails: ["Colour by age, with trails", "按年龄着色并显示轨迹"],
  plain: ["Plain", "单色"],
  age: ["Age", "年龄"],
  ember: ["Ember", "余烬"],
  aurora: ["Aurora", "极光"],
  ocean: ["Ocean", "深海"],
  neon: ["Neon", "霓虹"],
  prism: ["Prism", "棱镜"],
  phosphor: ["Phosphor", "荧光"],
  ink: ["Ink", "水墨"],
  blossom: ["Blossom", "落樱"],
  fullScreen: ["Full screen", "全屏"],
  tour: ["Tour the library", "巡览图案库"],
  fromText: ["Text as cells…", "文字转为细胞…"],
  fromPicture: ["Picture as cells…", "图片转为细胞…"],
});
