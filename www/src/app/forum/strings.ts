import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  copied: ["Copied. Paste it into a forum post.", "已复制。请粘贴到论坛帖子中。"],
  withoutPastes: [
    "Copied, but without the cells that its script pastes in later generations.",
    "已复制，但不含其脚本在之后各代粘贴的细胞。",
  ],
});
