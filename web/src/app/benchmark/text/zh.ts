/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  about: "在 19×19 棋盘上逐步增加线程数（同时计算的局面数）并测量搜索速度。小型权重需要一两分钟，其间分析会暂停。",
  waiting: "引擎就绪后即可开始测试。",
  start: "开始",
  again: "再测一次",
  preparing: "正在下一盘棋以取得局面",
  timing: (threads) => `正在测试 ${threads} 个线程`,
  finished: "已完成。",
  cancelled: "已取消。",
  failed: (reason) => `测试中止：${reason}`,
  results: "结果",
  copy: "复制结果",
  copied: "已复制",
  copyFailed: "请选中文本后复制",
} satisfies typeof en;
