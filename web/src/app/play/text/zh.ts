/** Simplified Chinese. Machine-made: no native speaker has checked it. */

import common from "../../../common/text/zh";
import type en from "./en";

export default {
  ...common.playing,
  newGame: "新对局",
  size: "棋盘大小",
  colour: "执子",
  colours: {
    B: "我执黑",
    W: "我执白",
    either: "猜先",
  },
  strength: "对手",
  rank: (rank) => `人类棋风 ${rank.replace("k", " 级").replace("d", " 段")}`,
  levelsNote: "等级不等于段级位。如需模仿某一段级位的对手，请在设置中加载人类棋风权重。",
  handicap: "让子",
  stones: (stones) => `${stones} 子`,
  none: "无",
  clock: "用时",
  timeControl: (minutes, periods, seconds) => `${minutes} 分钟，读秒 ${seconds} 秒 ${periods} 次`,
  periods: (periods) => `读秒 ${periods} 次`,
  start: "开始对局",
  you: "你",
  engineName: (strength) => `AI ${typeof strength === "number" ? "等级 " : ""}${strength}`,
  waiting: "正在等待引擎…",
  paused: "已暂停",
  resign: "认输",
  resignQuestion: "确定认输吗？",
  playOn: "继续对局",
  sums: {
    territory: "围空",
    stones: "活子",
    prisoners: "提子",
    tax: "还棋头",
    button: "收后钮",
    handicap: "让子贴还",
    komi: "贴目",
    total: "合计",
  },
  accept: "确认结果",
  review: "复盘本局",
} satisfies typeof en;
