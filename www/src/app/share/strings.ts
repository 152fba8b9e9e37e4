import { defineStrings } from "../shell/i18n.ts";

export const t = defineStrings({
  share: ["Share", "分享"],
  savePicture: ["Save a picture", "保存图片"],
  fetchingLink: ["Downloading this link's pattern…", "正在下载此链接的图案…"],
});
