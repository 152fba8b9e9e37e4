import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  pen: ["State to draw", "要绘制的状态"],
  all: ["{state}: choose another state", "{state}：选择其他状态"],
  number: ["State number", "状态编号"],
  drawing: ["Drawing {state}.", "正在绘制 {state}。"],
  pickHint: ["Point at a cell", "请点选一个细胞"],
});
