/**
 * The few sentences that every embed carries, because it cannot fetch them when they are needed: those that say that
 * fetching fails, and those that a setter throws at once. All others are in `catalogue.ts`.
 */

import type { Translation } from "./places.ts";

const en = {
  "engine-unreachable":
    "The engine could not be downloaded. Its .wasm file must be beside the script, and allowed by CORS and connect-src.",
  "unreachable-file": "Could not load {url}. Check the connection, and that CORS and connect-src allow it.",
  "not-a-whole-number": "{what} must be a whole number or a bigint, not {value}.",
  "invalid-zoom": "The view's zoom must be a number above 0.",
  "view-part": "The view's {part}",
  unexplained: "Something went wrong ({outline}), and the explanation could not be downloaded.",
} as const;

export type Essentials = typeof en;

const zh: Translation<Essentials> = {
  "engine-unreachable": "无法下载引擎。它的 .wasm 文件须与脚本放在一起，并得到 CORS 和 connect-src 的允许。",
  "unreachable-file": "无法加载 {url}。请检查网络连接，以及 CORS 和 connect-src 是否允许。",
  "not-a-whole-number": "{what}须是整数或 bigint，不能是 {value}。",
  "invalid-zoom": "视图的 zoom 须是大于 0 的数。",
  "view-part": "视图的 {part} ",
  unexplained: "出错了（{outline}），且无法下载错误说明。",
};

export const ESSENTIALS = { en, zh };

export type Language = keyof typeof ESSENTIALS;
