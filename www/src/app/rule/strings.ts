import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  rule: ["Rule", "规则"],
  ruleIs: ["Rule: {rule}", "规则：{rule}"],
  random: ["Random rule", "随机规则"],
  envelope: ["Envelope (LifeHistory)", "反应包络（LifeHistory）"],
  envelopeHint: ["Play, and every cell that has lived leaves a trail.", "播放后，活过的细胞都会留下轨迹。"],
});
