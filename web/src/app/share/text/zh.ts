/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import type en from "./en";

export default {
  link: (move) => (move ? `第 ${move} 手的链接` : "本局的链接"),
  linkLabel: "链接",
  copy: "复制链接",
  copied: "链接已复制。",
  copyByHand: "浏览器拒绝访问剪贴板。链接已选中，请手动复制。",
  private: "棋谱包含在链接中，不会上传任何内容。",
  long: (length) => `棋谱包含在链接中，共 ${length} 个字符。部分聊天软件会截断这么长的链接。`,
  tooLong: "棋谱太大，无法生成链接。请分享 SGF 文件。",
  bare: "不含评注和变化图",
  download: "下载",
  files: {
    sgf: "棋谱",
    annotated: "带复盘的棋谱",
    report: "复盘报告",
    picture: "棋盘图片",
  },
  making: "正在生成…",
  needsReview: "先复盘，才能下载复盘结果。",
  failed: (reason) => `无法生成文件：${reason}`,
} satisfies typeof en;
